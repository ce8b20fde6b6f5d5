"""Reading a query's clauses."""

from dataclasses import replace

from sensegraph.graph.console.kglite_rewriter.parse_expressions import ExpressionParser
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
    query_of,
)
from sensegraph.graph.console.procedures import read_call


class Parser(ExpressionParser):
    def query(self) -> Union:
        union = self._union()
        if self.peek().kind != "end":
            raise self.expected("the end of the query")
        return union

    def subquery(self) -> Union:
        """Read the body of `EXISTS { }`, `COUNT { }` or `COLLECT { }`."""
        at = self.peek().start
        if self.peek().key in ("(", "SHORTEST", "ANY", "ALL") or self.peek(1).key == "=":
            return query_of(at, self._match())
        return self._union(returns=False)

    def _union(self, *, returns: bool = True) -> Union:
        at, branches, joints = self.peek().start, [self._branch(returns)], set()
        while self.accept("UNION"):
            at = self.peek(-1).start
            joints.add(not self.accept("DISTINCT") and self.accept("ALL"))
            if len(joints) > 1:
                raise Refusal(at, "UNION and UNION ALL cannot be mixed. Choose one.")
            branches.append(self._branch(returns))
        return Union(tuple(branches), False not in joints, at)

    def _branch(self, returns: bool) -> tuple[Clause, ...]:
        """Read clauses up to `RETURN`, which may be left out unless the query `returns` rows."""
        clauses: list[Clause] = []
        while self.peek().key != "RETURN":
            at = self.peek().start
            if clauses and not returns and self.peek().key in ("}", "UNION"):
                return query_of(at, *clauses).branches[0]
            if self.peek().key == "CALL" and self.peek(1).is_name:
                call = read_call(self.text, self.tokens, self.next)
                self.next = call.end
                clauses.append(Procedure(call.name, call.yields, at))
                if call.is_whole_query:
                    items = ((name, Expression("variable", (name,), at)) for _, name in call.yields)
                    return (*clauses, Projection("RETURN", at, tuple(items)))
                if where := self.after("WHERE"):
                    clauses.append(Projection("WITH", at, star=True, where=where))
            else:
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
        if self.peek().key in ("ORDER", "SKIP", "OFFSET", "LIMIT"):
            return self._ordered(Projection("WITH", at, star=True))
        if (optional := self.accept("OPTIONAL", "CALL")) or self.accept("CALL"):
            imports = None
            if self.accept("("):
                imports = self.until(")", lambda: "*" if self.accept("*") else self.name())
            self.expect("{")
            body = self._union()
            self.expect("}")
            return Call(imports, body, at, optional)
        raise self.expected("MATCH, OPTIONAL MATCH, WITH, UNWIND, CALL or RETURN")

    def _match(self, optional: bool = False) -> Match:
        patterns = self.several(self.pattern)
        varying = [element for pattern in patterns for element in pattern.elements if element.hops]
        if len({link.is_quantified for link in varying}) > 1:
            raise Refusal(
                varying[-1].at, "One MATCH cannot mix -[*1..3]- with --{1,3}. Choose one."
            )
        while self.accept("USING"):
            self._skip_hint()
        return Match(patterns, self.after("WHERE"), optional)

    def _skip_hint(self) -> None:
        """Read a hint to Neo4j's planner, which changes no answer."""
        if self.accept("JOIN", "ON"):
            self.several(self.name)
            return
        while self.peek(1).key != ":" and self.peek().is_name:
            self.take()
        self.name()
        self.labels()
        if self.accept("("):
            self.until(")", self.name)

    def _projection(self) -> Projection:
        keyword = self.take()
        distinct, star = self.accept("DISTINCT"), self.accept("*")
        listed = not star or self.accept(",")
        items = self.several(lambda: self._item(keyword.key)) if listed else ()
        clause = self._ordered(Projection(keyword.key, keyword.start, items, star, distinct))
        return replace(clause, where=self.after("WHERE")) if keyword.key == "WITH" else clause

    def _ordered(self, clause: Projection) -> Projection:
        order = self.several(self._sort_key) if self.accept("ORDER", "BY") else ()
        skip, limit = self.after("SKIP") or self.after("OFFSET"), self.after("LIMIT")
        if self.peek().key == "ORDER" and not (order or skip or limit):
            raise self.expected("ORDER BY")
        return replace(clause, order=order, skip=skip, limit=limit)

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
