"""Planning a `MATCH` whose conditions join its patterns, so that one side is looked up.

kglite would pair every row of one side with every row of the other, and then filter the pairs.
"""

from collections.abc import Collection, Iterator
from dataclasses import dataclass, replace
from itertools import combinations, permutations, product
from typing import NamedTuple

from sensegraph.graph.console.kglite_rewriter.tree import (
    Element,
    Expression,
    Lookup,
    Match,
    Pattern,
    conjunction,
    conjuncts,
    declared,
    is_random,
    mentions,
    named,
    variable,
)

_FEW_VALUES = ("pos", "lexfile", "depth", "number", "count")
"""A look-up by one of these finds too many nodes to start a longer pattern from."""


@dataclass(frozen=True)
class _Island:
    """Patterns that share new variables with each other, and with no other pattern."""

    patterns: tuple[Pattern, ...]
    names: frozenset[str]

    @property
    def elements(self) -> list[Element]:
        return [element for pattern in self.patterns for element in pattern.elements]


class Halves(NamedTuple):
    sides: tuple[tuple[Match, Expression], ...]
    """Each side, with the key that must equal the other's."""
    rest: Expression | None
    """The other conditions that need both sides."""


def planned(match: Match, bound: Collection[str]) -> list[Match] | None:
    """Return clauses that together match the same rows, or None if there is no join to plan.

    Args:
        bound: The variables that earlier clauses define.
    """
    known = {*bound, *declared(match.patterns)}
    conditions = conjuncts(match.where)
    patterns = [
        replace(pattern, elements=tuple(_freed(e, known, conditions) for e in pattern.elements))
        for pattern in match.patterns
    ]
    islands = _islands(patterns, bound)
    names = {name for island in islands for name in island.names}
    lookups = {
        island: [*_lookups(island, conditions, known)]
        for island in islands
        if not _is_anchored(island, conditions, known, bound)
    }
    if not any(lookups.values()) or any(mentions(i.patterns, names - i.names) for i in islands):
        return None
    apart = _apart(islands, conditions)
    names |= declared(tuple(apart.values())).difference(bound)
    steps: list[Match] = []

    def add(patterns: tuple[Pattern, ...], lookup: Lookup | None = None) -> None:
        names.difference_update(declared(patterns))
        ready = [condition for condition in conditions if not mentions(condition, names)]
        conditions[:] = [condition for condition in conditions if mentions(condition, names)]
        steps.append(Match(patterns, conjunction(ready), lookup=lookup))

    def possible(island: _Island, unmatched: set[str]) -> list[tuple[Element, Lookup]]:
        found = [pair for pair in lookups.get(island, ()) if not mentions(pair[1], unmatched)]
        return sorted(found, key=lambda pair: (pair[1].name != "id", pair[1].among))

    def merit(island: _Island) -> tuple[bool, ...]:
        others = names - island.names
        opened = [pair[1].name for other in islands for pair in possible(other, others)]
        narrowed = any(not mentions(condition, others) for condition in conditions)
        narrowed |= any(element.properties for element in island.elements)
        is_cheap = island not in lookups or bool(possible(island, names))
        return is_cheap, bool(opened), narrowed, "id" in opened

    while islands:
        islands.remove(island := max(islands, key=merit))
        for node, lookup in possible(island, names)[:1]:
            add((Pattern(None, (node,)),), lookup)
            if island.patterns == (Pattern(None, (node,)),):
                break
        else:
            add(apart[island])
    return steps


def halves(match: Match, bound: Collection[str]) -> Halves | None:
    """Return the two sides of a join in which both sides of the `=` are computed."""
    islands, conditions = _islands([*match.patterns], bound), conjuncts(match.where)
    known = {*bound, *declared(match.patterns)}
    if len(islands) != 2 or any(_is_anchored(i, conditions, known, bound) for i in islands):
        return None
    apart = _apart(islands, conditions)
    names = [declared(apart[island]) for island in islands]
    if mentions(islands[0].patterns, names[1]) or mentions(islands[1].patterns, names[0]):
        return None
    sides = []
    for island, others in zip(islands, reversed(names), strict=True):
        own = [condition for condition in conditions if not mentions(condition, others)]
        conditions = [condition for condition in conditions if mentions(condition, others)]
        sides.append(Match(apart[island], conjunction(own)))
    for condition in conditions:
        if condition.form == "comparison" and condition.parts[0] == "=":
            for a, b in permutations(condition.parts[1:]):
                if not (mentions(a, names[1]) or mentions(b, names[0]) or is_random(condition)):
                    rest = conjunction([other for other in conditions if other is not condition])
                    return Halves(((sides[0], a), (sides[1], b)), rest)
    return None


def _freed(element: Element, known: set[str], conditions: list[Expression]) -> Element:
    """Return an element without its conditions on variables, which go to `conditions`."""
    if element.hops or not mentions((element.properties, element.where), known):
        return element
    element = named(element)
    for name, value in element.properties:
        own = Expression("property", (variable(element), name), value.at)
        conditions.append(Expression("comparison", ("=", own, value), value.at))
    conditions += conjuncts(element.where)
    return replace(element, properties=(), where=None)


def _islands(patterns: list[Pattern], bound: Collection[str]) -> list[_Island]:
    islands: list[_Island] = []
    for pattern in patterns:
        island = _Island((pattern,), frozenset(declared(pattern)).difference(bound))
        for other in [other for other in islands if other.names & island.names]:
            islands.remove(other)
            island = _Island(other.patterns + island.patterns, other.names | island.names)
        islands.append(island)
    return islands


def _equalities(island: _Island, conditions: list[Expression]) -> Iterator[tuple[Element, Lookup]]:
    """Yield each condition that gives the value of a property of one of the island's nodes."""
    nodes = {e.variable: e for e in reversed(island.elements) if not e.arrow}
    for condition in conditions:
        if condition.form in ("comparison", "test") and condition.parts[0] in ("=", "IN"):
            sign, a, b = condition.parts
            for own, value in [(a, b), (b, a)][: 1 if sign == "IN" else 2]:
                subject = own.parts[0] if own.form == "property" else own
                if subject is not own and subject.form == "variable":
                    node = nodes.get(subject.parts[0])
                    if node and not mentions(value, island.names):
                        yield node, Lookup(own.parts[1], value, among=sign == "IN")


def _is_anchored(
    island: _Island, conditions: list[Expression], known: set[str], bound: Collection[str]
) -> bool:
    """Whether the island holds a node that is already matched, or one whose id is constant."""
    ids = (its.value for _, its in _equalities(island, conditions) if its.name == "id")
    return any(not mentions(value, known) for value in ids) or any(
        element.variable in bound or "id" in dict(element.properties) for element in island.elements
    )


def _lookups(
    island: _Island, conditions: list[Expression], known: set[str]
) -> Iterator[tuple[Element, Lookup]]:
    for node, lookup in _equalities(island, conditions):
        is_narrow = len(island.elements) == 1 or lookup.name not in _FEW_VALUES
        if is_narrow and not is_random(lookup.value) and mentions(lookup.value, known):
            yield node, lookup


def _apart(
    islands: list[_Island], conditions: list[Expression]
) -> dict[_Island, tuple[Pattern, ...]]:
    """Return each island's patterns, and add conditions that no two share a relationship."""
    shared: set[int] = set()

    def as_list(link: Element) -> Expression:
        shared.add(link.at)
        own = variable(named(link))
        return own if link.hops else Expression("list", (own,), link.at)

    for one, other in combinations(islands, 2):
        for a, b in product(one.elements, other.elements):
            if a.arrow and b.arrow and (a.labels & b.labels).may_hold:
                each = named(replace(a, variable=None, at=-1))
                repeated = Expression("test", ("IN", variable(each), as_list(b)), a.at)
                parts = ("none", each.variable, as_list(a), repeated)
                conditions.append(Expression("quantifier", parts, a.at))
    return {
        island: tuple(
            replace(p, elements=tuple(named(e) if e.at in shared else e for e in p.elements))
            for p in island.patterns
        )
        for island in islands
    }
