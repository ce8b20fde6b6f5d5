"""Rewriting a `MATCH` clause as steps: joins, shortest paths and path selectors."""

from collections.abc import Callable
from dataclasses import replace

from sensegraph.graph.console.kglite_rewriter import joins
from sensegraph.graph.console.kglite_rewriter.expressions import Columns, Scope
from sensegraph.graph.console.kglite_rewriter.kinds import (
    BOOLEAN,
    INTEGER,
    LIST,
    NODE,
    PATH,
    STRING,
    Value,
)
from sensegraph.graph.console.kglite_rewriter.subqueries import Subqueries, needs_steps
from sensegraph.graph.console.kglite_rewriter.tree import (
    Element,
    Expression,
    Lookup,
    Match,
    Pattern,
    Refusal,
    Selector,
    conjunction,
    conjuncts,
    declared,
    mentions,
    named,
    unsupported,
    variable,
)
from sensegraph.graph.console.kglite_rewriter.writing import quoted, subquery
from sensegraph.graph.schema import IS_A, STAMP

_LENGTHS_TRIED = 12
"""A search for short paths tries this many lengths in turn, and then all longer ones at once."""


class Matching(Subqueries):
    def match_clause(self, match: Match, scope: Scope, lines: list[str]) -> Scope:
        """Append the steps of a `MATCH` or `OPTIONAL MATCH`, and return the scope after them."""
        steps: list[str] = []
        with self.writer.inside_call(match.optional and _takes_steps(match, scope)):
            after = self._steps(match, scope, steps)
        new = {
            name: value
            for name, value in after.variables.items()
            if name not in scope.variables and not name.startswith(STAMP)
        }
        if match.optional and not (len(steps) == 1 and steps[0].startswith("MATCH")):
            return scope.adding(self.optionally(scope.used_by(match), steps, new, lines))
        lines += [f"OPTIONAL {steps[0]}"] if match.optional else steps
        return scope.adding(self.writer.held(new, lines))

    def _steps(self, match: Match, scope: Scope, lines: list[str]) -> Scope:
        if any(pattern.shortest for pattern in match.patterns):
            return self._shortest(match, scope, lines)
        if any(pattern.selector for pattern in match.patterns):
            return self._selected(match, scope, lines)
        plan = joins.planned(match, scope.variables)
        halves = not plan and joins.halves(match, scope.variables)
        if halves and (paired := self._paired(halves, scope, lines)):
            return paired
        for step in plan or [match]:
            scope = self._plain(step, scope, lines)
        return scope

    def _paired(self, halves: joins.Halves, scope: Scope, lines: list[str]) -> Scope | None:
        """Append a join that groups the rows of both sides by key, if the keys group reliably."""
        imported = self.writer.held(scope.used_by(halves), lines)
        key, *columns = (self.writer.fresh(LIST) for _ in range(3))
        branches, kinds, pairing, new = [], set(), [], Columns()
        for (side, expression), column, other in zip(
            halves.sides, columns, reversed(columns), strict=True
        ):
            body: list[str] = []
            with self.writer.inside_call():
                inner = self._plain(side, Scope(imported), body)
                value = self.value(expression, replace(inner, steps=body))
            own = {name: its for name, its in inner.variables.items() if name not in imported}
            # A list would hold a copy of a node's properties, so the node is matched again.
            packed = [f"elementId({v})" if v.kind == NODE else v.text for v in own.values()]
            items = {column.text: f"[{', '.join(packed)}]", other.text: "null"}
            returned = ", ".join(f"{items[its.text]} AS {its}" for its in columns)
            branches.append("\n".join([*body, f"RETURN {value} AS {key}, {returned}"]))
            kinds.add(value.kind)
            rows, row = self.writer.fresh(LIST), self.writer.fresh(LIST)
            pairing.append((column, rows, row))
            new |= {name: Value(f"{row}[{at}]", own[name].kind) for at, name in enumerate(own)}
        if kinds not in ({STRING}, {INTEGER}):
            return None
        collected = ", ".join(f"collect({column}) AS {rows}" for column, rows, _ in pairing)
        body = [
            subquery(imported, "\nUNION ALL\n".join(branches)),
            f"WITH {key}, {collected}",
            f"WITH * WHERE {key} IS NOT NULL AND size({pairing[1][1]}) > 0",
            *(f"UNWIND {rows} AS {row}" for _, rows, row in pairing),
        ]
        made = self.writer.held(new, body)
        lines.append(
            subquery(imported, *body, f"RETURN {', '.join(map(str, [key, *made.values()]))}")
        )
        for name, element in made.items():
            if element.kind == NODE:
                made[name] = self.writer.fresh(NODE)
                lines.append(f"MATCH ({made[name]}) WHERE elementId({made[name]}) = {element}")
        return self._filtered(halves.rest, scope.adding(imported | made), lines)

    def _plain(self, match: Match, scope: Scope, lines: list[str]) -> Scope:
        """Append one `MATCH` of kglite's, and after it the conditions that need steps."""
        known = {*scope.variables, *declared(match.patterns)}
        later, now = _split(match.where, lambda condition: needs_steps(condition, known))
        scope = replace(scope, variables=self._held(scope, match, lines), steps=lines)
        node = match.patterns[0].elements[0]
        sought = self._sought(node, match.lookup, scope, lines) if match.lookup else None
        text, inner = self.match(replace(match, where=now), scope, sought)
        lines.append(f"MATCH {text}")
        return self._filtered(later, replace(inner, local=scope.local), lines)

    def _held(self, scope: Scope, part: object, lines: list[str]) -> Columns:
        """Return the scope's variables, with those that `part` uses ready to be imported."""
        return scope.variables | self.writer.held(scope.used_by(part), lines)

    def _filtered(self, where: Expression | None, scope: Scope, lines: list[str]) -> Scope:
        if where:
            scope = replace(scope, variables=self._held(scope, where, lines), steps=lines)
            test = self.condition(where, scope)
            lines.append(f"WITH * WHERE {test}")
        return scope

    def _sought(self, node: Element, lookup: Lookup, scope: Scope, lines: list[str]) -> str | None:
        """Return `name: value` for kglite to look a node up by, if it can do so reliably."""
        value = self.value(lookup.value, scope)
        kind = value.kind.item if lookup.among else value.kind
        if (
            kind not in (STRING, INTEGER)
            or (lookup.among and not value.kind <= LIST)
            or self.stored_kind(node, lookup.name) != kind
        ):
            return None
        is_stored = (
            lookup.value.form == "property"
            and value.is_simple
            and self.value(lookup.value.parts[0], scope).kind == NODE
        )
        if lookup.among and is_stored:  # such a list is short
            items, value = value, self.writer.fresh(kind)
            distinct = self._distinct(items, "{}")
            lines.append(
                f"UNWIND CASE WHEN size({items}) > 1 THEN {distinct} ELSE {items} END AS {value}"
            )
        elif lookup.among:
            imported = self.writer.held({"": value}, lines)
            item, value = self.writer.fresh(kind), self.writer.fresh(kind)
            unwound = f"UNWIND {imported['']} AS {item} RETURN DISTINCT {item} AS {value}"
            lines.append(subquery(imported, unwound))
        elif not value.is_simple:
            value = self.writer.held({"": value}, lines)[""]
        return f"{quoted(lookup.name)}: {value}"

    def _shortest(self, match: Match, scope: Scope, lines: list[str]) -> Scope:
        """Append the steps of `shortestPath` or `allShortestPaths`: the ends, then the search."""
        pattern = next(pattern for pattern in match.patterns if pattern.shortest)
        others = tuple(other for other in match.patterns if other is not pattern)
        at = pattern.elements[0].at
        if len(pattern.elements) != 3 or (pattern.elements[1].hops or (1,))[0] > 1:
            raise Refusal(at, "A shortest path has one relationship, whose least length is 0 or 1.")
        if any(len(other.elements) > 1 for other in others):
            raise unsupported(at, "a shortest path beside another pattern", "Give it its own MATCH")
        link = pattern.elements[1]
        steering, rest = _split(
            match.where, lambda c: mentions(c, {pattern.variable, *declared(link)})
        )
        scope, pattern = self._ends(pattern, others, rest, scope, lines)
        if not (steering or link.variable or link.repeats):
            return self._plain(Match((pattern,), None), scope, lines)
        # Neo4j finds the shortest of the paths that pass, as a selector does.
        start, _, end = pattern.elements
        if (link.hops or (1,))[0]:
            differ = Expression("comparison", ("<>", variable(start), variable(end)), at)
            scope = self._filtered(differ, scope, lines)
        selector = Selector(1, groups=pattern.shortest == "allShortestPaths")
        pattern = replace(pattern, shortest=None, selector=selector, where=steering)
        return self._selected(Match((pattern,), None), scope, lines)

    def _ends(
        self,
        pattern: Pattern,
        others: tuple[Pattern, ...],
        where: Expression | None,
        scope: Scope,
        lines: list[str],
    ) -> tuple[Scope, Pattern]:
        """Match the two ends of a pattern. Return the scope, and the pattern between bare ends."""
        start, link, end = pattern.elements
        ends = named(start), named(end)
        nodes = (*others, *(Pattern(None, (node,)) for node in ends))
        start, end = (Element(node.variable, node.at) for node in ends)
        return self._steps(Match(nodes, where), scope, lines), replace(
            pattern, elements=(start, link, end)
        )

    def _selected(self, match: Match, scope: Scope, lines: list[str]) -> Scope:
        """Append the steps of a path selector, which keeps the shortest for each pair of ends."""
        pattern, *others = match.patterns
        if others or not (selector := pattern.selector):
            raise Refusal(pattern.elements[0].at, "A path selector needs a MATCH of its own.")
        elements = [*pattern.elements]
        elements[0], elements[-1] = named(elements[0]), named(elements[-1])
        path = pattern.variable or f"{STAMP} path"
        pattern = replace(pattern, variable=path, elements=tuple(elements), selector=None)
        ends = [str(node.variable) for node in (elements[0], elements[-1])]
        inside = declared(pattern) - {*ends, *scope.variables}
        # A condition on the ends alone keeps or drops whole groups, so it may come first.
        later, first = _split(match.where, lambda condition: mentions(condition, inside))
        where = conjunction(conjuncts(first) + conjuncts(pattern.where))
        imported = self.writer.held(scope.used_by(match), lines)
        body: list[str] = []
        unfiltered, outer = replace(pattern, where=None), Scope(imported)
        with self.writer.inside_call():
            if _suits_a_search(pattern, where, outer):
                steering, rest = _split(where, lambda condition: mentions(condition, inside))
                inner, bare = self._ends(unfiltered, (), rest, outer, body)
                inner = self._search(replace(bare, where=steering), selector, inner, body)
            else:
                inner = self._steps(Match((unfiltered,), where), outer, body)
        names = [name for name in sorted(declared(pattern)) if name not in imported]
        rows, row, length = (self.writer.fresh(kind) for kind in (LIST, LIST, INTEGER))
        pair = ", ".join(dict.fromkeys(inner.variables[name].text for name in ends))
        values = ", ".join(inner.variables[name].text for name in names)
        body.append(f"WITH *, length({inner.variables[path]}) AS {length} ORDER BY {length}")
        body.append(f"WITH {pair}, collect([{length}, {values}]) AS {rows}")
        chosen = f"{rows}[..{selector.count}]"
        if selector.groups:
            lengths = f"({self._distinct(rows, '{}[0]')})[..{selector.count}]"
            each = self.writer.fresh(LIST)
            kept = f"[{each} IN {rows} WHERE {each}[0] <= last({{}})]"
            chosen = self.writer.let(Value(lengths, LIST), kept.format)
        new = {name: self.writer.fresh(inner.variables[name].kind) for name in names}
        items = ", ".join(f"{row}[{at}] AS {new[name]}" for at, name in enumerate(names, 1))
        lines.append(subquery(imported, *body, f"UNWIND {chosen} AS {row}", f"RETURN {items}"))
        return self._filtered(later, scope.adding(imported | new), lines)

    def _distinct(self, items: Value, template: str) -> str:
        """Return Cypher for the distinct values of a template over these items, in their order."""
        seen, item = self.writer.fresh(LIST), self.writer.fresh(LIST)
        its = template.format(item)
        step = f"CASE WHEN {its} IN {seen} THEN {seen} ELSE {seen} + [{its}] END"
        return f"reduce({seen} = [], {item} IN {items} | {step})"

    def _search(
        self, pattern: Pattern, selector: Selector, scope: Scope, lines: list[str]
    ) -> Scope:
        """Append steps that find enough short paths between two matched nodes.

        kglite's own search gives the shortest. Longer ones are listed only while too few pass.
        """
        start, link, end = pattern.elements
        least, most = link.hops or (1, 1)
        a, b = (scope.variables[str(node.variable)] for node in (start, end))
        path, fewest, found = (self.writer.fresh(kind) for kind in (PATH, INTEGER, LIST))

        def between(least: int, most: int | None) -> str:
            return f"({a}){self.link(replace(link, hops=(least, most)))}({b})"

        def along(path: Value) -> tuple[str, Columns]:
            new = {str(pattern.variable): path, **self.repetition_variables(link, path)}
            if link.variable:
                new[link.variable] = Value(f"relationships({path})", self.kind_of(link))
            inner = scope.enclosing(new)
            tests = self.repetition_tests(link, path, inner)
            tests += [self.value(pattern.where, inner, BOOLEAN)] if pattern.where else []
            return " AND ".join([f"length({path}) >= {least}", *map(str, tests)]), new

        one_will_do = selector == Selector(1) and least <= 1 and not (pattern.where or link.repeats)
        function = "shortestPath" if one_will_do else "allShortestPaths"
        pair = ", ".join(dict.fromkeys((a.text, b.text)))
        each, paths = self.writer.fresh(PATH), self.writer.fresh(LIST)
        lines.append(f"WITH {pair} MATCH {path} = {function}({between(0, most)})")
        lines.append(f"WITH {pair}, min(length({path})) AS {fewest}, collect({path}) AS {paths}")
        kept = f"WITH {pair}, {fewest},"
        lines.append(f"{kept} [{each} IN {paths} WHERE {along(each)[0]} | {each}] AS {found}")
        first = max(least, 1)
        singly = range(first, min(first + _LENGTHS_TRIED, (most or first + _LENGTHS_TRIED) + 1))
        spans: list[tuple[int, int | None]] = [(length, length) for length in singly]
        if most is None or most >= singly.stop:
            spans.append((singly.stop, most))
        for low, high in spans if most != 0 else ():
            each = self.writer.fresh(PATH)
            counted = self._distinct(found, "length({})") if selector.groups else found
            done = f"size({counted}) >= {selector.count}" + (
                f" OR {fewest} >= {high}" if high else ""
            )
            passes = f"length({each}) > {fewest} AND {along(each)[0]}"
            more = f"{found} + [{each} = {between(low, high)} WHERE {passes} | {each}]"
            step = f"CASE WHEN {done} THEN {found} ELSE {more} END"
            lines.append(f"{kept} {step} AS {(found := self.writer.fresh(LIST))}")
        lines.append(f"UNWIND {found} AS {(each := self.writer.fresh(PATH))}")
        return scope.adding(along(each)[1])


def _split(
    where: Expression | None, test: Callable[[Expression], bool]
) -> tuple[Expression | None, Expression | None]:
    """Return the conditions of a `WHERE` that pass a test, and the others."""
    passing = [condition for condition in conjuncts(where) if test(condition)]
    if not passing:
        return None, where
    return conjunction(passing), conjunction([c for c in conjuncts(where) if c not in passing])


def _takes_steps(match: Match, scope: Scope) -> bool:
    return (
        any(pattern.shortest or pattern.selector for pattern in match.patterns)
        or needs_steps(match, {*scope.variables, *declared(match)})
        or bool(joins.planned(match, scope.variables) or joins.halves(match, scope.variables))
    )


def _suits_a_search(pattern: Pattern, where: Expression | None, scope: Scope) -> bool:
    """Whether a search between each pair of ends is quicker than listing every path."""
    if len(pattern.elements) != 3 or not (hops := pattern.elements[1].hops):
        return False
    start, link, end = pattern.elements
    climbs = link.arrow != ("-", "-") and not link.labels.excluding and link.labels.names <= {*IS_A}
    narrowed = all(
        node.variable in scope.variables
        or node.properties
        or node.where
        or any(
            mentions(condition, {node.variable}) and not mentions(condition, {other.variable})
            for condition in conjuncts(where)
        )
        for node, other in ((start, end), (end, start))
    )
    return not climbs and (hops[1] is None or narrowed)
