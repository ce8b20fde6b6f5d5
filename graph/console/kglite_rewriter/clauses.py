"""Rewriting a whole query."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from typing import Any

from sensegraph.graph.console.kglite_rewriter.aggregates import (
    Grouping,
    aggregates,
    mixed_numbers,
    sortable,
)
from sensegraph.graph.console.kglite_rewriter.expressions import Columns, Scope
from sensegraph.graph.console.kglite_rewriter.hazards import groupable
from sensegraph.graph.console.kglite_rewriter.kinds import (
    DRAWN,
    INTEGER,
    LIST,
    NULL,
    Kind,
    Value,
    either,
    kind_of,
    list_of,
)
from sensegraph.graph.console.kglite_rewriter.matching import Matching
from sensegraph.graph.console.kglite_rewriter.tree import (
    Call,
    Clause,
    Expression,
    Match,
    Procedure,
    Projection,
    Refusal,
    Union,
    Unwind,
)
from sensegraph.graph.console.kglite_rewriter.writing import Writer, is_a, subquery
from sensegraph.graph.console.procedures import PROCEDURES


class Rewriter(Matching):
    def __init__(
        self,
        writer: Writer,
        parameters: Mapping[str, Any],
        procedure_rows: Callable[[str], list[list[Any]]],
    ) -> None:
        super().__init__(writer, parameters)
        self._procedure_rows = procedure_rows

    def union(self, union: Union, outer: Scope, *, importing: bool = False) -> tuple[str, Columns]:
        """Return the rewritten text, and the variable that holds each of the user's columns.

        Args:
            importing: Whether a branch sees `outer` only through its first `WITH`.
        """
        columns: Columns = {}
        texts = []
        for branch in union.branches:
            lines, returned = self._branch(branch, outer, importing)
            columns = columns or {name: self.writer.fresh(NULL) for name in returned}
            if returned.keys() != columns.keys():
                raise Refusal(union.at, "The parts of a UNION must return the same column names.")
            for name, column in columns.items():
                columns[name] = column._replace(kind=column.kind | returned[name].kind)
                if not union.keeps_repeats:
                    returned[name] = groupable(self.writer, returned[name]._replace(at=union.at))
            items = ", ".join(f"{returned[name]} AS {column}" for name, column in columns.items())
            texts.append("\n".join([*lines, f"RETURN {items}"]))
        if not union.keeps_repeats and any(c.kind.mixes_numbers for c in columns.values()):
            raise mixed_numbers(union.at)
        return ("\nUNION ALL\n" if union.keeps_repeats else "\nUNION\n").join(texts), columns

    def _branch(
        self, clauses: tuple[Clause, ...], outer: Scope, importing: bool
    ) -> tuple[list[str], Columns]:
        lines: list[str] = []
        first = clauses[0]
        imports = isinstance(first, Projection) and first.keyword == "WITH"
        scope = outer if imports or not importing else Scope()
        for clause in clauses:
            scope = replace(scope, steps=lines)
            match clause:
                case Match():
                    scope = self.match_clause(clause, scope, lines)
                case Unwind():
                    items = self._as_list(self.value(clause.items, scope))
                    item = self.writer.fresh(items.kind.item)
                    scope = _declaring(scope, {clause.variable: item}, items.at)
                    lines.append(f"UNWIND {items} AS {item}")
                case Procedure():
                    scope = _declaring(scope, self._procedure(clause, lines), clause.at)
                case Call():
                    scope = self._subquery_clause(clause, scope, lines)
                case Projection():
                    kept = Scope() if importing else outer  # CALL (x) keeps x throughout
                    columns = self._project(clause, scope, kept, lines)
                    scope = kept.adding(columns)
        return lines, columns

    def _as_list(self, value: Value) -> Value:
        """Return what `UNWIND` goes through, which takes a single value for a list of one."""
        if value.kind <= LIST:
            return value
        text = "CASE WHEN {0} IS NULL OR {1} THEN {0} ELSE [{0}] END"
        single = Kind(value.kind.names - LIST.names, value.kind.inner)
        kind = list_of(single | value.kind.item if value.kind.may_be(LIST) else single)
        return Value(
            self.writer.let(value, lambda x: text.format(x, is_a(x, LIST))), kind, value.at
        )

    def _procedure(self, call: Procedure, lines: list[str]) -> Columns:
        rows, row = self._procedure_rows(call.name), self.writer.fresh(LIST)
        lines.append(f"UNWIND {self.writer.literal(rows, call.at)} AS {row}")
        columns = {}
        for column, name in call.yields:
            at = PROCEDURES[call.name].index(column)
            drawn = column in ("nodes", "relationships")
            kind = list_of(DRAWN) if drawn else either(kind_of(its[at]) for its in rows)
            columns[name] = Value(f"{row}[{at}]", kind)
        return self.writer.held(columns, lines)

    def _subquery_clause(self, call: Call, scope: Scope, lines: list[str]) -> Scope:
        names = scope.variables if call.imports is None or "*" in call.imports else call.imports
        imported = {name: self._variable(scope, call.at, name) for name in names}
        with self.writer.inside_call():
            text, columns = self.union(call.body, Scope(imported), importing=call.imports is None)
        if call.optional:
            columns = self.optionally(imported, [subquery(imported, text)], columns, lines)
        else:
            lines.append(subquery(imported, text))
        return _declaring(scope, columns, call.at)

    def _project(self, clause: Projection, scope: Scope, kept: Scope, lines: list[str]) -> Columns:
        """Write a projection as plain steps: group, compute, sort and cut, filter."""
        items = _items(clause, scope, kept)
        after_grouping: list[str] = []
        if clause.distinct or aggregates(tuple(items.values())):
            grouping = Grouping(self.writer)
            keys = {
                item: grouping.key(self.value(item, scope))
                for item in items.values()
                if not aggregates(item)
            }
            names = {key.parts[0]: value for key, value in keys.items() if key.form == "variable"}
            scope = Scope({**kept.variables, **names}, keys, (grouping, scope), after_grouping)
        values = {name: self.value(item, scope) for name, item in items.items()}
        columns = {
            name: value._replace(known=None) if value.is_variable else self.writer.fresh(value.kind)
            for name, value in values.items()
        }
        # Sorting and filtering see the new names, and behind them the old ones.
        renamed = {n: c for n, c in columns.items() if c.text != str(scope.variables.get(n))}
        before_order, before_where = list[str](), list[str]()
        later = replace(scope.adding(renamed), steps=before_order)
        order = [(sortable(self.value(key, later)), down) for key, down in clause.order]
        where = clause.where and self.condition(
            clause.where, replace(later, grouping=None, steps=before_where)
        )
        carried = [*scope.variables.values()]
        if scope.grouping:
            steps = [f"{text} AS {name}" for text, name in grouping.items.items()]
            distinct = "" if grouping.aggregates else "DISTINCT "
            lines.append(f"WITH {distinct}{', '.join(steps)}")
            lines += after_grouping
            carried = [*grouping.items.values()]
        held = [value.text for value in (*(carried if order or where else ()), *values.values())]
        held = [text for text in dict.fromkeys(held) if Value(text, NULL).is_variable]
        made = [f"{values[n]} AS {c}" for n, c in columns.items() if c.text != values[n].text]
        text = f"WITH {', '.join([*held, *made])}"
        if before_order:
            lines += [text, *before_order]
            text = "WITH *"
        sorting = []
        for key, descending in order:
            if not key.is_simple:  # an ORDER BY would swallow its errors
                lines.append(text)
                text = f"WITH *, {key} AS {(key := self.writer.fresh(key.kind))}"
            sorting.append(f"{key}{' DESC' * descending}")
        if sorting:
            text += f" ORDER BY {', '.join(sorting)}"
        for keyword, count in (("SKIP", clause.skip), ("LIMIT", clause.limit)):
            if count:
                text += f" {keyword} {self._row_count(keyword, count)}"
        lines.append(text)
        if where:
            lines += [*before_where, f"WITH * WHERE {where}"]
        return columns

    def _row_count(self, keyword: str, expression: Expression) -> Value:
        count = self.value(expression, Scope(), INTEGER)
        if not count.kind.names or (isinstance(count.known, int) and count.known < 0):
            raise Refusal(count.at, f"{keyword} takes a whole number, 0 or more.")
        return count


def _items(clause: Projection, scope: Scope, kept: Scope) -> dict[str, Expression]:
    names = sorted(scope.variables.keys() - kept.variables.keys()) if clause.star else []
    if clause.star and not (names or clause.items):
        names = sorted(kept.variables)
    listed = dict(clause.items)
    if len(listed) < len(clause.items):
        raise Refusal(clause.at, "Two columns have the same name. Rename one with AS.")
    items = {
        name: Expression("variable", (name,), clause.at) for name in names if name not in listed
    }
    if not items and not listed:
        raise Refusal(clause.at, f"{clause.keyword} * needs a variable to be defined before it.")
    return items | listed


def _declaring(scope: Scope, variables: Columns, at: int) -> Scope:
    if taken := variables.keys() & scope.variables.keys():
        raise Refusal(at, f"The variable `{min(taken)}` is already defined. Choose another name.")
    return scope.adding(variables)
