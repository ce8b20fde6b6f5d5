"""Reading expressions, with Neo4j's precedence."""

import math
import re
from abc import abstractmethod
from dataclasses import replace

from sensegraph.graph.console.kglite_rewriter.kinds import ANY
from sensegraph.graph.console.kglite_rewriter.parse_patterns import PatternParser
from sensegraph.graph.console.kglite_rewriter.tree import (
    CypherType,
    Expression,
    Match,
    Refusal,
    Union,
    conjunction,
    constant,
    query_of,
    unsupported,
)
from sensegraph.graph.schema import STAMP

_LOGIC = (("OR",), ("XOR",), ("AND",))
_ARITHMETIC = (("+", "-", "||"), ("*", "/", "%"), ("^",))
_COMPARISONS = ("=", "<>", "<", ">", "<=", ">=")
_TESTS = (("STARTS", "WITH"), ("ENDS", "WITH"), ("CONTAINS",), ("IN",), ("=~",))
_TYPES = {name: name for name in ANY.names} | {"BOOL": "BOOLEAN", "INT": "INTEGER", "ANY": "ANY"}
_TRIMS = {"BOTH": "btrim", "LEADING": "ltrim", "TRAILING": "rtrim"}
_CONSTANTS = {"TRUE": True, "FALSE": False, "NULL": None}
_FLOATS = {"NAN": math.nan, "INF": math.inf, "INFINITY": math.inf}
_NUMBER = re.compile(r"(0|[1-9][0-9_]*)?(\.[0-9]+)?([eE][+-]?[0-9]+)?|0x[0-9a-fA-F]+|0o[0-7]+")


class ExpressionParser(PatternParser):
    @abstractmethod
    def subquery(self) -> Union: ...

    def expression(self) -> Expression:
        return self._operation(_LOGIC, logical=True)

    def _operation(self, levels: tuple[tuple[str, ...], ...], logical: bool = False) -> Expression:
        if not levels:
            return self._comparison() if logical else self._signed()
        left = self._operation(levels[1:], logical)
        while self.peek().key in levels[0]:
            sign, right = self.take(), self._operation(levels[1:], logical)
            form = "logic" if logical else "arithmetic"
            left = Expression(form, (sign.key, left, right), sign.start)
        return left

    def _comparison(self) -> Expression:
        at = self.peek().start
        if self.accept("NOT"):
            return Expression("not", (self._comparison(),), at)
        left, links = self._test(), []
        while self.peek().key in _COMPARISONS:
            sign, right = self.take(), self._test()
            links.append(Expression("comparison", (sign.key, left, right), sign.start))
            left = right
        if self.peek().key == "!=":
            raise Refusal(self.peek().start, "Cypher writes <> for 'is not equal to'.")
        return conjunction(links) or left

    def _test(self) -> Expression:
        left = self._operation(_ARITHMETIC)
        return self._test_of(left) or left

    def _test_of(self, left: Expression) -> Expression | None:
        """Read what follows the first operand of a test, if that comes next."""
        at = self.peek().start
        for words in _TESTS:
            if self.accept(*words):
                return Expression("test", (" ".join(words), left, self._operation(_ARITHMETIC)), at)
        for null_test in ("IS NULL", "IS NOT NULL"):
            if self.accept(*null_test.split()):
                return Expression("null_test", (null_test, left), at)
        if self.peek().key != "::" and not self.accept("IS"):
            return None
        negated = self.accept("NOT")
        if self.accept("::") or self.accept("TYPED"):
            test = Expression("typed", (left, self._types()), at)
        elif self.peek().key == "NORMALIZED" or self.peek(1).key == "NORMALIZED":
            form = "NFC" if self.peek().key == "NORMALIZED" else self.take().key
            self.take()
            normal = Expression("call", ("normalize", False, (left, constant(form, at))), at)
            test = Expression("comparison", ("=", left, normal), at)
        elif negated:
            raise self.expected("NULL, a type or NORMALIZED")
        else:
            self.next -= 1
            test = Expression("has_labels", (left, self.labels()), at)
        return Expression("not", (test,), at) if negated else test

    def _types(self) -> tuple[CypherType, ...]:
        types = [self._type()]
        while self.peek().key == "|" and self.peek(1).key in _TYPES and self.accept("|"):
            types.append(self._type())
        return tuple(types)

    def _type(self) -> CypherType:
        if (name := _TYPES.get(self.peek().key)) is None:
            raise unsupported(self.peek().start, "this type")
        self.take()
        items = None
        if name == "LIST":
            self.expect("<")
            items = self._types()
            self.expect(">")
        return CypherType(name, not (self.accept("NOT", "NULL") or self.accept("!")), items)

    def _signed(self) -> Expression:
        if self.peek().key not in ("+", "-"):
            return self._postfix()
        sign, operand = self.take(), self._signed()
        if sign.key == "-" and operand.form == "constant" and operand.parts[1] in (int, float):
            return constant(-operand.parts[0], sign.start)
        factor = constant(-1 if sign.key == "-" else 1, sign.start)
        return Expression("arithmetic", ("*", factor, operand), sign.start)

    def _postfix(self) -> Expression:
        value = self._atom()
        while True:
            at = self.peek().start
            if self.accept("."):
                value = Expression("property", (value, self.name()), at)
            elif self.accept("["):
                first = None if self.peek().key == ".." else self.expression()
                if self.accept(".."):
                    last = None if self.peek().key == "]" else self.expression()
                    value = Expression("slice", (value, first, last), at)
                else:
                    value = Expression("index", (value, first), at)
                self.expect("]")
            elif self.peek().key == ":":  # in a comprehension, a bar starts what it gives
                labels = self.labels(alternatives=self.enclosing[self.next] != "[")
                return Expression("has_labels", (value, labels), at)
            else:
                return value

    def _atom(self) -> Expression:
        token, at = self.peek(), self.peek().start
        if token.kind == "number":
            return constant(self._number(), at)
        if token.kind == "string":
            return constant(self.take().value, at)
        if token.kind == "parameter":
            return Expression("parameter", (self.take().value,), at)
        if token.key in _CONSTANTS or token.key in _FLOATS:
            return constant((_CONSTANTS | _FLOATS)[self.take().key], at)
        if self.at_pattern():
            return Expression(
                "subquery", ("EXISTS", query_of(at, Match((self.pattern(),), None))), at
            )
        if self.accept("("):
            inner = self.expression()
            self.expect(")")
            return inner
        if self.accept("["):
            return self._bracketed(at)
        if self.accept("{"):
            return Expression("map", self.until("}", self.entry), at)
        if self.accept("CASE"):
            return self._case(at)
        if not token.is_name:
            raise self.expected("an expression")
        return self._named()

    def _number(self) -> int | float:
        token = self.take()
        try:
            if shape := _NUMBER.fullmatch(token.value):
                value = float(token.value) if shape[2] or shape[3] else int(token.value, 0)
                if value < (2**63 if isinstance(value, int) else math.inf):
                    return value
        except ValueError:
            pass
        raise Refusal(token.start, f"{token.value[:40]} is not a number that Cypher can hold.")

    def _named(self) -> Expression:
        token = self.take()
        at = token.start
        if token.key in ("EXISTS", "COUNT", "COLLECT") and self.accept("{"):
            body = self.subquery()
            self.expect("}")
            return Expression("subquery", (token.key, body), at)
        if self.accept("("):
            return self._call(token.value.lower(), at)
        variable = Expression("variable", (token.value,), at)
        if self.accept("{"):
            return Expression("projection", (variable, self.until("}", self._selector)), at)
        if self.peek().key == "." and self.peek(2).key == "(":
            raise unsupported(at, "dates, times and points")
        return variable

    def _selector(self) -> tuple[str, Expression | None]:
        """Read an entry of a map projection. A property of the subject has no expression."""
        if self.accept(".", "*"):
            return "*", None
        if self.accept("."):
            return self.name(), None
        if self.peek(1).key == ":":
            return self.entry()
        at, name = self.peek().start, self.name()
        return name, Expression("variable", (name,), at)

    def _call(self, name: str, at: int) -> Expression:
        if name == "count" and self.accept("*", ")"):
            return Expression("call", (name, False, (constant(1, at),)), at)
        if name in ("shortestpath", "allshortestpaths"):
            self.next -= 2
            path = f"the path at {at}"
            match = Match((replace(self.pattern(), variable=path),), None)
            body = query_of(at, match, gives=Expression("variable", (path,), at))
            paths = Expression("subquery", ("COLLECT", body), at)
            return Expression("call", ("head", False, (paths,)), at) if name[0] == "s" else paths
        if name in ("all", "any", "none", "single"):
            source = self._iteration()
            self.expect("WHERE")
            call = Expression("quantifier", (name, *source, self.expression()), at)
        elif name == "reduce":
            total = self.name()
            self.expect("=")
            first = self.expression()
            self.expect(",")
            source = self._iteration()
            self.expect("|")
            call = Expression("reduce", (total, first, *source, self.expression()), at)
        elif name == "exists" and self.at_pattern():
            call = self._atom()
        elif name == "trim":
            side = _TRIMS[self.take().key] if self.peek().key in _TRIMS else "btrim"
            first = self.after("FROM") or self.expression()
            arguments = (text, first) if (text := self.after("FROM")) else (first,)
            call = Expression("call", (side, False, arguments), at)
        elif name == "normalize":
            text = self.expression()
            form = self.take().key if self.accept(",") else "NFC"
            call = Expression("call", (name, False, (text, constant(form, at))), at)
        else:
            distinct = self.accept("DISTINCT")
            return Expression("call", (name, distinct, self.until(")", self.expression)), at)
        self.expect(")")
        return call

    def _iteration(self) -> tuple[str, Expression]:
        variable = self.name()
        self.expect("IN")
        return variable, self.expression()

    def _bracketed(self, at: int) -> Expression:
        if self.at_pattern() or (self.peek(1).key == "=" and self.at_pattern(2)):
            match = Match((self.pattern(),), self.after("WHERE"))
            self.expect("|")
            found = Expression("pattern_comprehension", (match, self.expression()), at)
        elif self.peek().is_name and self.peek().key not in _CONSTANTS and self.peek(1).key == "IN":
            parts = (*self._iteration(), self.after("WHERE"), self.after("|"))
            found = Expression("comprehension", parts, at)
        else:
            return Expression("list", self.until("]", self.expression), at)
        self.expect("]")
        return found

    def _case(self, at: int) -> Expression:
        value = None if self.peek().key == "WHEN" else self.expression()
        branches = []
        subject = value and Expression("variable", (STAMP,), at)
        self.expect("WHEN")
        while True:
            tests = self.several(lambda: self._when(subject)) if subject else (self.expression(),)
            self.expect("THEN")
            outcome = self.expression()
            branches += [(test, outcome) for test in tests]
            if not self.accept("WHEN"):
                break
        otherwise = self.after("ELSE") or constant(None, at)
        self.expect("END")
        return Expression("case", (value, tuple(branches), otherwise), at)

    def _when(self, subject: Expression) -> Expression:
        """Read one alternative of a `CASE` with a subject, as a condition on that subject."""
        at = self.peek().start
        if test := self._test_of(subject):
            return test
        sign = self.take().key if self.peek().key in _COMPARISONS else "="
        return Expression("comparison", (sign, subject, self.expression()), at)
