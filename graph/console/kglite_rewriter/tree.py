"""A parsed query. `at` is where a part starts in the user's text."""

from collections.abc import Callable, Collection, Iterator
from dataclasses import dataclass, field, replace
from functools import reduce
from typing import Any

from sensegraph.graph.schema import STAMP


class Refusal(Exception):
    def __init__(self, at: int, reason: str) -> None:
        self.at, self.reason = at, reason


def unsupported(at: int, what: str, instead: str = "") -> Refusal:
    way_out = f"{instead}, or use Neo4j" if instead else "Rephrase the query, or use Neo4j"
    return Refusal(at, f"The embedded store cannot be relied on for {what}. {way_out}.")


@dataclass(frozen=True)
class Expression:
    """A parsed expression. Two are equal if they are written alike."""

    form: str
    parts: tuple[Any, ...]
    at: int = field(compare=False)


def constant(value: object, at: int) -> Expression:
    return Expression("constant", (value, type(value)), at)  # the type tells 1 from 1.0 and true


@dataclass(frozen=True)
class CypherType:
    """A type after `IS ::`."""

    name: str
    nullable: bool
    items: "tuple[CypherType, ...] | None"
    """The types that a list's items may have."""


@dataclass(frozen=True)
class Labels:
    """A label expression. An embedded element has one label, so this is a set or its complement."""

    names: frozenset[str] = frozenset()
    excluding: bool = True

    def __contains__(self, label: str) -> bool:
        return (label in self.names) != self.excluding

    def __invert__(self) -> "Labels":
        return Labels(self.names, not self.excluding)

    def __and__(self, other: "Labels") -> "Labels":
        if self.excluding and other.excluding:
            return Labels(self.names | other.names)
        both = (name for name in self.names | other.names if name in self and name in other)
        return Labels(frozenset(both), excluding=False)

    def __or__(self, other: "Labels") -> "Labels":
        return ~(~self & ~other)

    @property
    def may_hold(self) -> bool:
        return self.excluding or bool(self.names)


ANY_LABEL = Labels()


@dataclass(frozen=True)
class Element:
    """A node or a relationship in a pattern."""

    variable: str | None
    at: int = field(compare=False)
    labels: Labels = ANY_LABEL
    properties: tuple[tuple[str, Expression], ...] = ()
    where: Expression | None = None
    arrow: tuple[str, str] | None = None
    """What stands left and right of a relationship's brackets."""
    hops: tuple[int, int | None] | None = None
    is_quantified: bool = False
    """Whether `hops` is written as `{1,3}` or `+`, rather than with a star inside the brackets."""
    repeats: "Pattern | None" = None
    """The quantified pattern that the hops must spell out, a whole number of times."""


@dataclass(frozen=True)
class Selector:
    """`SHORTEST count`, or `SHORTEST count GROUPS`."""

    count: int
    groups: bool = False


@dataclass(frozen=True)
class Pattern:
    variable: str | None
    elements: tuple[Element, ...]
    shortest: str | None = None
    """`shortestPath` or `allShortestPaths`."""
    selector: Selector | None = None
    where: Expression | None = None
    """The condition inside brackets around the pattern, which holds before a selector chooses."""

    @property
    def needs_path(self) -> bool:
        return bool(self.variable or self.shortest or any(e.repeats for e in self.elements))


@dataclass(frozen=True)
class Lookup:
    """A node's property equals `value`, or with `among` one of its items."""

    name: str
    value: Expression
    among: bool


@dataclass(frozen=True)
class Match:
    patterns: tuple[Pattern, ...]
    where: Expression | None
    optional: bool = False
    lookup: Lookup | None = None
    """How to find a lone node quickly. `where` says so too."""


@dataclass(frozen=True)
class Unwind:
    items: Expression
    variable: str


@dataclass(frozen=True)
class Projection:
    keyword: str
    """`WITH` or `RETURN`."""
    at: int = field(compare=False)
    items: tuple[tuple[str, Expression], ...] = ()
    star: bool = False
    distinct: bool = False
    order: tuple[tuple[Expression, bool], ...] = ()
    """Each key, and whether it descends."""
    skip: Expression | None = None
    limit: Expression | None = None
    where: Expression | None = None


@dataclass(frozen=True)
class Call:
    imports: tuple[str, ...] | None
    """None without brackets, when each branch's first `WITH` imports; `*` stands for all."""
    body: "Union"
    at: int = field(compare=False)
    optional: bool = False


@dataclass(frozen=True)
class Procedure:
    name: str
    yields: tuple[tuple[str, str], ...]
    """Each column that is taken, with the variable that it becomes."""
    at: int = field(compare=False)


Clause = Match | Unwind | Projection | Call | Procedure


@dataclass(frozen=True)
class Union:
    """One query, or several joined by `UNION`."""

    branches: tuple[tuple[Clause, ...], ...]
    keeps_repeats: bool
    at: int = field(compare=False)


def parts_of(part: object, into: Callable[[object], bool] = bool) -> Iterator[object]:
    """Yield a part of a query and everything within it, looking only `into` what passes."""
    waiting = [part]
    while waiting:
        yield (part := waiting.pop())
        if isinstance(part, tuple):
            waiting += part
        elif hasattr(part, "__dataclass_fields__") and into(part):
            waiting += vars(part).values()


def names_in(part: object) -> set[str]:
    """Return the names of the variables that a part of a query uses or defines."""
    names: set[str] = set()
    for found in parts_of(part):
        if isinstance(found, Expression) and found.form == "variable":
            names.add(found.parts[0])
        elif isinstance(found, Call):
            names.update(found.imports or ())
        elif name := getattr(found, "variable", None):
            names.add(name)
    return names


def mentions(part: object, names: Collection[str | None]) -> bool:
    """Whether a part of a query uses any of these variables."""
    return bool(names) and not names_in(part).isdisjoint(names)


def is_random(part: object) -> bool:
    """Whether a part of a query may have another value each time that it is evaluated."""
    calls = (its for its in parts_of(part) if isinstance(its, Expression) and its.form == "call")
    return any(call.parts[0] in ("rand", "randomuuid") for call in calls)


def declared(part: object) -> set[str]:
    """Return the variables of the patterns in a part of a query, less those inside expressions."""
    found = parts_of(part, into=lambda inner: not isinstance(inner, Expression))
    return {its.variable for its in found if isinstance(its, Element | Pattern) and its.variable}


def named(element: Element) -> Element:
    """Return the element with a variable, which no query can name unless it had one."""
    return replace(element, variable=element.variable or f"{STAMP} {element.at}")


def variable(element: Element) -> Expression:
    return Expression("variable", (element.variable,), element.at)


def conjuncts(condition: Expression | None) -> list[Expression]:
    """Return the conditions that `AND` joins."""
    if condition and condition.form == "logic" and condition.parts[0] == "AND":
        return conjuncts(condition.parts[1]) + conjuncts(condition.parts[2])
    return [condition] if condition else []


def conjunction(conditions: list[Expression]) -> Expression | None:
    if not conditions:
        return None
    return reduce(lambda a, b: Expression("logic", ("AND", a, b), a.at), conditions)


def query_of(at: int, *clauses: Clause, gives: Expression | None = None) -> Union:
    """Return a query of these clauses that returns one column."""
    last = Projection("RETURN", at, ((STAMP, gives or constant(1, at)),))
    return Union(((*clauses, last),), keeps_repeats=True, at=at)
