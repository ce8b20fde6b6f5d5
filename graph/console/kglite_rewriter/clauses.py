"""Rewriting a whole query."""

from dataclasses import replace

from sensegraph.graph.console.kglite_rewriter.aggregates import (
    Grouping,
    aggregates,
    mixed_numbers,
    sortable,
)
from sensegraph.graph.console.kglite_rewriter.expressions import Scope
from sensegraph.graph.console.kglite_rewriter.hazards import groupable
from sensegraph.graph.console.kglite_rewriter.kinds import BOOLEAN, INTEGER, LIST, NULL, Value
from sensegraph.graph.console.kglite_rewriter.patterns import Patterns
from sensegraph.graph.console.kglite_rewriter.tree import (
    Call,
    Clause,
    Expression,
    Match,
    Projection,
    Refusal,
    Union,
    Unwind,
)

Columns = dict[str, Value]


class Rewriter(Patterns):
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
            match clause:
                case Match():
                    text, scope = self.match(clause, scope)
                    lines.append(f"{'OPTIONAL ' * clause.optional}MATCH {text}")
                case Unwind():
                    items = self.value(clause.items, scope, LIST)
                    item = self.writer.fresh(items.kind.item)
                    scope = _declaring(scope, {clause.variable: item}, items.at)
                    lines.append(f"UNWIND {items} AS {item}")
                case Call():
                    scope = self._subquery_clause(clause, scope, lines)
                case Projection():
                    kept = Scope() if importing else outer  # CALL (x) keeps x throughout
                    columns = self._project(clause, scope, kept, lines)
                    scope = kept.adding(columns)
        return lines, columns

    def _subquery_clause(self, call: Call, scope: Scope, lines: list[str]) -> Scope:
        names = scope.variables if call.imports is None or "*" in call.imports else call.imports
        imported = {name: self._variable(scope, call.at, name) for name in names}
        self.writer.open_calls += 1
        text, columns = self.union(call.body, Scope(imported), importing=call.imports is None)
        self.writer.open_calls -= 1
        lines.append(
            f"CALL ({', '.join(dict.fromkeys(map(str, imported.values())))}) {{\n{text}\n}}"
        )
        return _declaring(scope, columns, call.at)

    def _project(self, clause: Projection, scope: Scope, kept: Scope, lines: list[str]) -> Columns:
        """Write a projection as plain steps: group, compute, sort and cut, filter."""
        items = _items(clause, scope, kept)
        if clause.distinct or aggregates(tuple(items.values())):
            grouping = Grouping(self.writer)
            keys = {
                item: grouping.key(self.value(item, scope))
                for item in items.values()
                if not aggregates(item)
            }
            names = {key.parts[0]: value for key, value in keys.items() if key.form == "variable"}
            scope = Scope({**kept.variables, **names}, keys, (grouping, scope))
        values = {name: self.value(item, scope) for name, item in items.items()}
        columns = {
            name: value._replace(known=None)
            if _is_variable(value)
            else self.writer.fresh(value.kind)
            for name, value in values.items()
        }
        # Sorting and filtering see the new names, and behind them the old ones.
        renamed = {n: c for n, c in columns.items() if c.text != str(scope.variables.get(n))}
        later = scope.adding(renamed)
        order = [(sortable(self.value(key, later)), down) for key, down in clause.order]
        where = clause.where and self.value(clause.where, replace(later, grouping=None), BOOLEAN)
        carried = [*scope.variables.values()]
        if scope.grouping:
            steps = [f"{text} AS {name}" for text, name in grouping.items.items()]
            distinct = "" if grouping.aggregates else "DISTINCT "
            lines.append(f"WITH {distinct}{', '.join(steps)}")
            carried = [*grouping.items.values()]
        held = [value.text for value in (*(carried if order or where else ()), *values.values())]
        held = [text for text in dict.fromkeys(held) if _is_variable(Value(text, NULL))]
        made = [f"{values[n]} AS {c}" for n, c in columns.items() if c.text != values[n].text]
        text = f"WITH {', '.join([*held, *made])}"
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
            lines.append(f"WITH * WHERE {where}")
        return columns

    def _row_count(self, keyword: str, expression: Expression) -> Value:
        count = self.value(expression, Scope(), INTEGER)
        if not count.kind.names or (isinstance(count.known, int) and count.known < 0):
            raise Refusal(count.at, f"{keyword} takes a whole number, 0 or more.")
        return count


def _is_variable(value: Value) -> bool:
    return value.text[0] == "v" and value.text[1:].isdigit()


def _items(clause: Projection, scope: Scope, kept: Scope) -> dict[str, Expression]:
    names = sorted(scope.variables.keys() - kept.variables.keys()) if clause.star else []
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
