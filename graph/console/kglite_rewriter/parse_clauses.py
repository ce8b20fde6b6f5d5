"""Reading a query's clauses."""

from sensegraph.graph.console.kglite_rewriter.parse_expressions import ExpressionParser
from sensegraph.graph.console.kglite_rewriter.tree import (
    Call,
    Clause,
    Expression,
    Match,
    Projection,
    Refusal,
    Union,
    Unwind,
    unsupported,
)


class Parser(ExpressionParser):
    def query(self) -> Union:
        union = self._union()
        if self.peek().kind != "end":
            raise self.expected("the end of the query")
        return union

    def matches(self, *, counting: bool) -> tuple[Match, ...]:
        """Read the body of `EXISTS { }` or `COUNT { }`."""
        at, found = self.peek().start, []
        if self.peek().key == "(" or self.peek(1).key == "=":
            found.append(self._match())
        while self.accept("MATCH"):
            found.append(self._match())
        plain = True
        if found and self.accept("RETURN"):  # a plain one changes nothing
            plain = not (counting and self.accept("DISTINCT")) and (
                self.accept("*") or all(map(_is_plain, self.several(self.expression)))
            )
        if not (found and plain) or self.peek().kind == "word":
            what = "EXISTS { } or COUNT { } with more than MATCH and WHERE"
            raise unsupported(at, what, "Write a CALL (x) { } subquery")
        return tuple(found)

    def _union(self) -> Union:
        at, branches, joints = self.peek().start, [self._branch()], set()
        while self.accept("UNION"):
            at = self.peek(-1).start
            joints.add(not self.accept("DISTINCT") and self.accept("ALL"))
            if len(joints) > 1:
                raise Refusal(at, "UNION and UNION ALL cannot be mixed. Choose one.")
            branches.append(self._branch())
        return Union(tuple(branches), False not in joints, at)

    def _branch(self) -> tuple[Clause, ...]:
        clauses: list[Clause] = []
        while self.peek().key != "RETURN":
            clauses.append(self._clause())
        return (*clauses, self._projection())

    def _clause(self) -> Clause:
        at = self.peek().start
        if self.accept("MATCH"):
            return self._match()
        if self.accept("OPTIONAL", "MATCH"):
            return self._match(optional=True)
        if self.peek().key == "WITH":
            return self._projection()
        if self.accept("UNWIND"):
            items = self.expression()
            self.expect("AS")
            return Unwind(items, self.name())
        if self.accept("CALL"):
            imports = None
            if self.accept("("):
                imports = self.until(")", lambda: "*" if self.accept("*") else self.name())
            self.expect("{")
            body = self._union()
            self.expect("}")
            return Call(imports, body, at)
        if self.accept("OPTIONAL", "CALL"):
            raise unsupported(at, "OPTIONAL CALL", "Put an OPTIONAL MATCH inside CALL")
        raise self.expected("MATCH, OPTIONAL MATCH, WITH, UNWIND, CALL or RETURN")

    def _match(self, optional: bool = False) -> Match:
        return Match(self.several(self.pattern), self.after("WHERE"), optional)

    def _projection(self) -> Projection:
        keyword = self.take()
        distinct, star = self.accept("DISTINCT"), self.accept("*")
        listed = not star or self.accept(",")
        items = self.several(lambda: self._item(keyword.key)) if listed else ()
        order = self.several(self._sort_key) if self.accept("ORDER", "BY") else ()
        skip, limit = self.after("SKIP") or self.after("OFFSET"), self.after("LIMIT")
        where = self.after("WHERE") if keyword.key == "WITH" else None
        return Projection(
            keyword.key, distinct, star, items, order, skip, limit, where, keyword.start
        )

    def _item(self, keyword: str) -> tuple[str, Expression]:
        start, value = self.peek().start, self.expression()
        if self.accept("AS"):
            return self.name(), value
        if value.form == "variable":
            return value.parts[0], value
        if value.form == "projection":
            return value.parts[0].parts[0], value
        if keyword == "WITH":
            raise Refusal(start, "An expression in WITH needs a name. Add AS and one.")
        return self.text[start : self.peek(-1).end], value

    def _sort_key(self) -> tuple[Expression, bool]:
        key = self.expression()
        if self.peek().key in ("ASC", "ASCENDING", "DESC", "DESCENDING"):
            return key, self.take().key.startswith("DESC")
        return key, False


def _is_plain(expression: Expression) -> bool:
    if expression.form == "property":
        return _is_plain(expression.parts[0])
    return expression.form in ("variable", "constant")
