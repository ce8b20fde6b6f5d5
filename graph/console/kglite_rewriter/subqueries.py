"""Rewriting subqueries. One that kglite lacks becomes a `CALL { }` ahead of its clause."""

from abc import abstractmethod
from collections.abc import Collection

from sensegraph.graph.console.kglite_rewriter import joins
from sensegraph.graph.console.kglite_rewriter.aggregates import aggregates
from sensegraph.graph.console.kglite_rewriter.expressions import Columns, Scope
from sensegraph.graph.console.kglite_rewriter.kinds import BOOLEAN, INTEGER, LIST, Value, list_of
from sensegraph.graph.console.kglite_rewriter.patterns import Patterns
from sensegraph.graph.console.kglite_rewriter.tree import (
    Expression,
    Match,
    Projection,
    Refusal,
    Union,
    constant,
    declared,
    mentions,
    parts_of,
    unsupported,
)
from sensegraph.graph.console.kglite_rewriter.writing import subquery


class Subqueries(Patterns):
    @abstractmethod
    def union(self, union: Union, outer: Scope) -> tuple[str, Columns]: ...

    def _subquery(self, scope: Scope, at: int, keyword: str, body: Union) -> Value:
        is_local = scope.steps is None or mentions(body, scope.local)
        if _fits_inline(keyword, body) and (is_local or not _gains_by_steps(body, scope.variables)):
            return self._inline(scope, at, keyword, body)
        if is_local or scope.steps is None:
            what = "this subquery over a variable of the pattern or comprehension around it"
            raise unsupported(at, what, "Move it to a WITH of its own")
        imported = scope.used_by(body)
        with self.writer.inside_call():
            text, columns = self.union(body, Scope(imported))
        item = next(iter(columns.values()))
        if keyword == "COLLECT" and len(columns) > 1:
            raise Refusal(at, "COLLECT { } must return exactly one column.")
        total = self.writer.fresh(INTEGER)
        summary = f"collect([{item}])" if keyword == "COLLECT" else "count(*)"  # a list keeps null
        lines = [subquery(imported, text), f"RETURN {summary} AS {total}"]
        scope.steps.append(subquery(imported, *lines))
        if keyword == "COLLECT":
            row = self.writer.fresh(LIST)
            return Value(f"([{row} IN {total} | {row}[0]])", list_of(item.kind))
        return total if keyword == "COUNT" else Value(f"({total} > 0)", BOOLEAN)

    def _inline(self, scope: Scope, at: int, keyword: str, body: Union) -> Value:
        """Return a subquery as an expression of kglite's."""
        *_, last = body.branches[0]
        matches = [clause for clause in body.branches[0] if isinstance(clause, Match)]
        if keyword == "COLLECT" and isinstance(last, Projection):
            return self._pattern_comprehension(scope, at, matches[0], last.items[0][1])
        if _names_a_path(matches):  # kglite takes that only in a comprehension
            paths = self._pattern_comprehension(scope, at, matches[0], constant(1, at))
            size = Value(f"size({paths})", INTEGER)
            return size if keyword == "COUNT" else Value(f"({size} > 0)", BOOLEAN)
        clauses = []
        for match in matches:
            text, scope = self.match(match, scope)
            clauses.append(f"MATCH {text}")
        kind = INTEGER if keyword == "COUNT" else BOOLEAN
        # Straight after a bracket, kglite would take it for a node with properties.
        return Value(f"coalesce({keyword} {{ {' '.join(clauses)} }})", kind)

    def optionally(
        self, imported: Columns, body: list[str], new: Columns, lines: list[str]
    ) -> Columns:
        """Write steps that give the rows of `body`, or a row of nulls. Return its variables."""
        rows, row = self.writer.fresh(LIST), self.writer.fresh(LIST)
        collected = f"RETURN collect([{', '.join(map(str, new.values()))}]) AS {rows}"
        lines.append(subquery(imported, *body, collected))
        lines.append(f"UNWIND CASE WHEN size({rows}) = 0 THEN [[]] ELSE {rows} END AS {row}")
        places = {name: Value(f"{row}[{at}]", new[name].kind) for at, name in enumerate(new)}
        return self.writer.held(places, lines)


def needs_steps(part: object, variables: Collection[str]) -> bool:
    """Whether a part of a query holds a subquery that is to run as clauses of its own."""
    return any(
        not _fits_inline(*found.parts) or _gains_by_steps(found.parts[1], variables)
        for found in parts_of(part, into=lambda inner: not isinstance(inner, Union))
        if isinstance(found, Expression) and found.form == "subquery"
    )


def _gains_by_steps(body: Union, variables: Collection[str]) -> bool:
    """Whether a subquery that fits inline holds a join, or a subquery that needs steps."""
    clauses = body.branches[0]
    known = {*variables, *declared(clauses)}
    return needs_steps(clauses, known) or any(
        joins.planned(clause, {*variables, *declared(clauses[:at])})
        for at, clause in enumerate(clauses)
        if isinstance(clause, Match)
    )


def _fits_inline(keyword: str, body: Union) -> bool:
    """Whether a subquery is only plain `MATCH` clauses, and a `RETURN` that keeps every row."""
    *clauses, last = body.branches[0]
    matches = [clause for clause in clauses if isinstance(clause, Match) and not clause.optional]
    patterns = [pattern for match in matches for pattern in match.patterns]
    if (
        len(body.branches) > 1
        or not 0 < len(matches) == len(clauses)
        or any(pattern.shortest or pattern.selector for pattern in patterns)
        or not isinstance(last, Projection)
        or any((last.distinct, last.order, last.skip, last.limit, aggregates(last.items)))
    ):
        return False
    if keyword == "COLLECT":
        return len(patterns) == len(last.items) == 1 < len(patterns[0].elements) and not last.star
    return len(patterns) == 1 or not _names_a_path(matches)


def _names_a_path(matches: list[Match]) -> bool:
    return any(pattern.needs_path for match in matches for pattern in match.patterns)
