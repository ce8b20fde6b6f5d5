"""Rewriting expressions. Each `Expression.form` has the method of its name."""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any, Self

from sensegraph.graph.console.kglite_rewriter import functions, hazards, operators
from sensegraph.graph.console.kglite_rewriter.aggregates import AGGREGATES, Grouping
from sensegraph.graph.console.kglite_rewriter.kinds import (
    ANY,
    BOOLEAN,
    INTEGER,
    LIST,
    MAP,
    NODE,
    NULL,
    RELATIONSHIP,
    STRING,
    Kind,
    Value,
    either,
    list_of,
    record,
)
from sensegraph.graph.console.kglite_rewriter.tree import (
    CypherType,
    Expression,
    Labels,
    Match,
    Refusal,
    conjuncts,
    is_random,
    mentions,
    names_in,
    unsupported,
)
from sensegraph.graph.console.kglite_rewriter.writing import (
    STRUCTURAL,
    Writer,
    is_a,
    quoted,
    string,
)
from sensegraph.graph.schema import STAMP

Columns = dict[str, Value]
Entries = tuple[tuple[str, Any], ...]
INVENTED = ("name", "title", "type", "label", "node_type")
"""kglite makes up a value for these on a node that lacks them."""


@dataclass(frozen=True)
class Scope:
    variables: dict[str, Value] = field(default_factory=dict)
    computed: dict[Expression, Value] = field(default_factory=dict)
    """After grouping, the keys: all that is left of the earlier variables."""
    grouping: "tuple[Grouping, Scope] | None" = None
    """Where aggregates may stand: what computes them, and what their arguments see."""
    steps: list[str] | None = None
    """The clauses before this one, to which an expression may add a subquery that it needs."""
    local: frozenset[str] = frozenset()
    """The variables that those clauses cannot see, such as a comprehension's."""

    def used_by(self, part: object) -> Columns:
        """Return the variables that a part of a query may use."""
        names = names_in(part)
        return {name: value for name, value in self.variables.items() if name in names}

    def enclosing(self, variables: Mapping[str, Value]) -> Self:
        """Return the scope within an expression or a pattern that defines these variables."""
        return replace(self.adding(variables), local=self.local.union(variables), grouping=None)

    def adding(self, variables: Mapping[str, Value]) -> Self:
        kept = {key: value for key, value in self.computed.items() if not mentions(key, variables)}
        return replace(self, variables={**self.variables, **variables}, computed=kept)


class Expressions(ABC):
    def __init__(self, writer: Writer, parameters: Mapping[str, Any]) -> None:
        self.writer, self._parameters = writer, parameters

    @abstractmethod
    def match(self, match: Match, scope: Scope) -> tuple[str, Scope]: ...

    def value(self, expression: Expression, scope: Scope, kind: Kind | None = None) -> Value:
        value = scope.computed.get(expression) if scope.computed else None
        if value is None:
            value = getattr(self, f"_{expression.form}")(scope, expression.at, *expression.parts)
        value = value._replace(at=expression.at)
        return self.writer.expect(value, kind) if kind else value

    def condition(self, where: Expression, scope: Scope) -> Value:
        """Return the condition of a `WHERE`, with each test of a property repeated in a wrapping.

        kglite moves such tests into the pattern, and there ignores them beside a look-up by id.
        """
        tests = []
        for part in conjuncts(where):
            test = self.value(part, scope, BOOLEAN)
            may_move = part.form == "logic" or any(
                getattr(side, "form", "") == "property" for side in part.parts
            )
            if not is_random(part):
                tests.append(test.text)
            if may_move or is_random(part):
                tests.append(f"coalesce({test})")
        return Value(" AND ".join(tests), BOOLEAN)

    def _constant(self, scope: Scope, at: int, value: object, _: type) -> Value:
        return self.writer.literal(value, at)

    def _parameter(self, scope: Scope, at: int, name: str) -> Value:
        return self.writer.literal(self._parameters[name], at)

    def _variable(self, scope: Scope, at: int, name: str) -> Value:
        if name not in scope.variables:
            hint = (
                "After DISTINCT or an aggregate, only the listed items are"
                if scope.grouping
                else "Check its spelling, and that each WITH keeps it"
            )
            raise Refusal(at, f"The variable `{name}` is not defined here. {hint}.")
        return scope.variables[name]

    def _logic(self, scope: Scope, at: int, sign: str, *sides: Expression) -> Value:
        a, b = (self.value(side, scope, BOOLEAN) for side in sides)
        return Value(f"({a} {sign} {b})", BOOLEAN)

    def _not(self, scope: Scope, at: int, operand: Expression) -> Value:
        return Value(f"(NOT {self.value(operand, scope, BOOLEAN)})", BOOLEAN)

    def _null_test(self, scope: Scope, at: int, test: str, operand: Expression) -> Value:
        return Value(f"({self.value(operand, scope)} {test})", BOOLEAN)

    def _arithmetic(self, scope: Scope, at: int, sign: str, a: Expression, b: Expression) -> Value:
        left, right = self.value(a, scope), self.value(b, scope)
        return operators.arithmetic(self.writer, sign, left, right, at)

    def _comparison(self, scope: Scope, at: int, sign: str, a: Expression, b: Expression) -> Value:
        left, right = self.value(a, scope), self.value(b, scope)
        if sign == "=" and a.form == "call" and a.parts[0] == "id" and type(right.known) is int:
            element = self.value(a.parts[2][0], scope)  # kglite looks up only this form
            return Value(f"(elementId({element}) = '{right.known}')", BOOLEAN)
        return operators.comparison(self.writer, sign, left, right, at)

    def equal(self, a: Value, b: Value) -> Value:
        return operators.comparison(self.writer, "=", a, b, b.at)

    def _test(self, scope: Scope, at: int, sign: str, a: Expression, b: Expression) -> Value:
        return operators.predicate(self.writer, sign, self.value(a, scope), self.value(b, scope))

    def _call(
        self, scope: Scope, at: int, name: str, distinct: bool, arguments: tuple[Expression, ...]
    ) -> Value:
        if name not in AGGREGATES:
            if distinct:
                raise Refusal(at, f"DISTINCT is for aggregating functions, and {name}() is none.")
            return functions.call(self.writer, name, [self.value(a, scope) for a in arguments], at)
        if not scope.grouping:
            raise Refusal(at, f"{name}() aggregates, so it belongs in an item of WITH or RETURN.")
        grouping, before = scope.grouping
        return grouping.call(name, distinct, [self.value(a, before) for a in arguments], at)

    def _property(self, scope: Scope, at: int, subject: Expression, name: str) -> Value:
        return self.property_of(self.value(subject, scope), name)

    def property_of(self, subject: Value, name: str) -> Value:
        subject = self.writer.expect(subject, NODE | RELATIONSHIP | MAP)
        kind = subject.kind.item
        if subject.kind.may_be(NODE):
            kind |= either(known.get(name, NULL) for known in self.writer.labels.values())
        if not kind.names:  # relationships have no properties
            return Value("null", NULL)
        if name in STRUCTURAL and subject.kind.may_be(NODE):
            self.writer.check_outside_call(subject)
        plain = subject.kind <= MAP or (subject.kind <= NODE and name not in INVENTED)
        return Value(f"{subject if plain else f'properties({subject})'}.{quoted(name)}", kind)

    def _index(self, scope: Scope, at: int, subject: Expression, index: Expression) -> Value:
        whole, key = self.value(subject, scope), self.value(index, scope)
        if isinstance(key.known, str):
            return self.property_of(whole, key.known)
        if whole.kind <= LIST or key.kind.may_be(INTEGER):
            whole, key = self.writer.expect(whole, LIST), self.writer.expect(key, INTEGER)
        else:
            key = hazards.property_name(self.writer, self.writer.expect(key, STRING))
            if not whole.kind <= MAP:
                whole = functions.call(self.writer, "properties", [whole], at)
        return Value(f"({whole})[{key}]", whole.kind.item)

    def _slice(self, scope: Scope, at: int, subject: Expression, *ends: Expression | None) -> Value:
        whole, let = self.value(subject, scope, LIST), self.writer.let
        first, last = (
            self.value(end, scope, INTEGER) if end else Value(default, INTEGER)
            for end, default in zip(ends, ("0", str(2**31)), strict=True)
        )
        cut = "CASE WHEN {0} IS NULL OR {1} IS NULL THEN null ELSE ({2})[({0})..({1})] END"
        return Value(let(first, lambda a: let(last, lambda b: cut.format(a, b, whole))), whole.kind)

    def _has_labels(self, scope: Scope, at: int, subject: Expression, labels: Labels) -> Value:
        return self.has_labels(self.value(subject, scope, NODE | RELATIONSHIP), labels)

    def _has_computed_label(
        self, scope: Scope, at: int, subject: Expression, name: Expression
    ) -> Value:
        label = _label_of(self.value(subject, scope))
        return Value(f"({label} = {self.value(name, scope, STRING)})", BOOLEAN)

    def has_labels(self, subject: Value, labels: Labels) -> Value:
        own = _label_of(subject)
        names = ", ".join(map(string, sorted(labels.names) or [STAMP]))  # null IN [] is false
        return Value(f"({'NOT ' * labels.excluding}({own} IN [{names}]))", BOOLEAN)

    def _typed(
        self, scope: Scope, at: int, subject: Expression, types: tuple[CypherType, ...]
    ) -> Value:
        def fits(x: Value, types: tuple[CypherType, ...]) -> str:
            tests = []
            for type_ in types:
                test = "true" if type_.name == "ANY" else is_a(x, Kind(frozenset([type_.name])))
                if type_.items:
                    item = self.writer.fresh(x.kind.item)
                    each = f"all({item} IN {x} WHERE {fits(item, type_.items)})"
                    test = f"CASE WHEN {test} THEN {each} ELSE false END"
                tests.append(test)
            nullable = str(any(type_.nullable for type_ in types)).lower()
            return f"CASE WHEN {x} IS NULL THEN {nullable} ELSE {' OR '.join(tests)} END"

        return Value(
            self.writer.let(self.value(subject, scope, ANY), lambda x: fits(x, types)), BOOLEAN
        )

    def _list(self, scope: Scope, at: int, *items: Expression) -> Value:
        values = [self.value(item, scope) for item in items]
        return Value(f"[{', '.join(map(str, values))}]", record(LIST, [v.kind for v in values]))

    def _map(self, scope: Scope, at: int, *entries: tuple[str, Expression]) -> Value:
        return _map_of({key: self.value(value, scope) for key, value in entries})

    def _projection(self, scope: Scope, at: int, subject: Expression, entries: Entries) -> Value:
        source = self.value(subject, scope, NODE | RELATIONSHIP | MAP)
        given = {
            key: self.value(value, scope) if value else self.property_of(source, key)
            for key, value in entries
            if value or key != "*"
        }
        text, kind, *_ = _map_of(given)
        self.writer.reads_whole |= ("*", None) in entries
        if ("*", None) in entries and not source.kind <= RELATIONSHIP:
            if source.kind.may_be(MAP):
                raise unsupported(at, ".* on a map", "Name its keys")
            text = self.writer.all_properties(source, given)
            kind = record(MAP, [v.kind for v in given.values()] + self.writer.stored)
        return Value(f"(CASE WHEN {source} IS NOT NULL THEN {text} END)", kind)

    def _case(
        self,
        scope: Scope,
        at: int,
        subject: Expression | None,
        branches: tuple[tuple[Expression, Expression], ...],
        otherwise: Expression,
    ) -> Value:
        outcomes = [self.value(outcome, scope) for _, outcome in branches]
        last = self.value(otherwise, scope)

        def chosen(tested: Value | None) -> str:
            inner = scope
            if tested:  # the tests name it so
                inner = replace(scope.enclosing({STAMP: tested}), grouping=scope.grouping)
            tests = [self.value(test, inner, BOOLEAN) for test, _ in branches]
            whens = " ".join(map("WHEN {} THEN {}".format, tests, outcomes))
            return f"(CASE {whens} ELSE {last} END)"

        kind = either(value.kind for value in [*outcomes, last])
        if subject is None:
            return Value(chosen(None), kind)
        return Value(self.writer.let(self.value(subject, scope), chosen), kind)

    def _iteration(self, scope: Scope, name: str, source: Expression) -> tuple[str, Scope]:
        items = self.value(source, scope, LIST)
        item = self.writer.fresh(items.kind.item)
        return f"{item} IN {items}", scope.enclosing({name: item})

    def _comprehension(
        self,
        scope: Scope,
        at: int,
        name: str,
        source: Expression,
        where: Expression | None,
        gives: Expression | None,
    ) -> Value:
        head, inner = self._iteration(scope, name, source)
        test = f" WHERE {self.value(where, inner, BOOLEAN)}" if where else ""
        item = self.value(gives, inner) if gives else inner.variables[name]
        # In brackets, or after IN kglite would expect a plain list.
        return Value(f"([{head}{test} | {item}])", list_of(item.kind))

    def _quantifier(
        self, scope: Scope, at: int, which: str, name: str, source: Expression, where: Expression
    ) -> Value:
        head, inner = self._iteration(scope, name, source)
        return Value(f"{which}({head} WHERE {self.value(where, inner, BOOLEAN)})", BOOLEAN)

    def _reduce(self, scope: Scope, at: int, *parts: Any) -> Value:
        total_name, start, name, source, step = parts
        first = self.value(start, scope)
        head, inner = self._iteration(scope, name, source)
        total = self.writer.fresh(first.kind)
        for _ in range(6):  # until the kind of the total settles
            following = self.value(step, inner.enclosing({total_name: total}))
            if total.kind | following.kind == total.kind:
                return Value(f"reduce({total} = {first}, {head} | {following})", total.kind)
            total = total._replace(kind=total.kind | following.kind)
        raise unsupported(at, "a reduce() that nests its total ever deeper")

    def _pattern_comprehension(
        self, scope: Scope, at: int, match: Match, gives: Expression
    ) -> Value:
        text, inner = self.match(match, scope)
        item = self.value(gives, inner)
        return Value(f"([{text} | {item}])", list_of(item.kind))


def _label_of(element: Value) -> str:
    if element.kind >= NODE | RELATIONSHIP:
        raise unsupported(element.at, "the label of what may be a node or a relationship")
    return f"labels({element})[0]" if element.kind <= NODE else f"type({element})"


def _map_of(entries: dict[str, Value]) -> Value:
    text = ", ".join(f"{quoted(key)}: {value}" for key, value in entries.items())
    return Value(f"{{{text}}}", record(MAP, [value.kind for value in entries.values()]))
