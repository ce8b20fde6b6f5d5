"""Rewriting `MATCH` and the patterns inside expressions."""

from collections.abc import Iterator
from dataclasses import replace

from sensegraph.graph.console.kglite_rewriter.expressions import (
    INVENTED,
    Columns,
    Expressions,
    Scope,
)
from sensegraph.graph.console.kglite_rewriter.kinds import (
    BOOLEAN,
    INTEGER,
    NODE,
    NULL,
    PATH,
    RELATIONSHIP,
    STRING,
    Kind,
    Value,
    either,
    list_of,
)
from sensegraph.graph.console.kglite_rewriter.tree import (
    ANY_LABEL,
    Element,
    Match,
    Pattern,
    Refusal,
    mentions,
    named,
    unsupported,
)
from sensegraph.graph.console.kglite_rewriter.writing import quoted
from sensegraph.graph.schema import STAMP

Span = tuple[str, str]
"""Cypher for the hops of a path before a variable-length relationship, and for its own."""

UNBOUNDED = 10**9
"""kglite stops a bare `*` at 10 hops. No path is this long, since none repeats a relationship."""


class Patterns(Expressions):
    def match(self, match: Match, scope: Scope, sought: str | None = None) -> tuple[str, Scope]:
        """Return the text of the patterns with their `WHERE`, and the scope that they leave.

        Args:
            sought: `name: value`, by which to look up the only node.
        """
        new: Columns = {}
        patterns = [_measurable(pattern) for pattern in match.patterns]
        for pattern in patterns:
            self._declare(pattern, scope, new)
        repetitions = [
            (link, new[str(pattern.variable)], span)
            for pattern in patterns
            for link, span in _spans(pattern, new)
        ]
        for link, path, span in repetitions:
            groups = self.repetition_variables(link, path, span)
            if taken := groups.keys() & {*new, *scope.variables}:
                reason = f"`{min(taken)}` is defined both inside and outside a quantified pattern."
                raise Refusal(link.at, reason)
            new |= groups
        inner, tests = scope.enclosing(new), list[Value]()
        texts = []
        for pattern in patterns:
            text = "".join(self._element(e, inner, new, tests, sought) for e in pattern.elements)
            text = f"{pattern.shortest}({text})" if pattern.shortest else text
            texts.append(f"{new[pattern.variable]} = {text}" if pattern.variable else text)
        for link, path, span in repetitions:
            tests += self.repetition_tests(link, path, inner, span)
        for where in (*(pattern.where for pattern in patterns), match.where):
            tests += [self.condition(where, inner)] if where else []
        return ", ".join(texts) + f" WHERE {' AND '.join(map(str, tests))}" * bool(tests), inner

    def _declare(self, pattern: Pattern, scope: Scope, new: Columns) -> None:
        for element in pattern.elements:
            if (name := element.variable) is None:
                continue
            kind = self.kind_of(element)
            if (earlier := new.get(name) or scope.variables.get(name)) is None:
                new[name] = self.writer.fresh(kind)
            elif element.arrow and (element.hops or name in new):
                raise unsupported(element.at, f"matching `{name}` a second time", "Rename it")
            elif not earlier.kind <= kind:
                reason = f"Type mismatch: expected {kind}, but `{name}` is {earlier.kind}."
                raise Refusal(element.at, reason)
        if pattern.variable:
            if pattern.variable in new or pattern.variable in scope.variables:
                reason = f"The variable `{pattern.variable}` is already defined. Rename the path."
                raise Refusal(pattern.elements[0].at, reason)
            new[pattern.variable] = self.writer.fresh(PATH)

    @staticmethod
    def kind_of(element: Element) -> Kind:
        return list_of(RELATIONSHIP) if element.hops else RELATIONSHIP if element.arrow else NODE

    def stored_kind(self, node: Element, name: str) -> Kind:
        """Return the kind of a property on the nodes that fit, if kglite gives it as it is."""
        labels = (its for label, its in self.writer.labels.items() if label in node.labels)
        return NULL if name in INVENTED else either(its.get(name, NULL) for its in labels)

    def _element(
        self, element: Element, scope: Scope, new: Columns, tests: list[Value], sought: str | None
    ) -> str:
        """Return an element's text. Conditions that kglite would get wrong go to `tests`."""
        own = scope.variables.get(element.variable or "") or self.writer.fresh(
            self.kind_of(element)
        )
        before, inline = len(tests), sought
        for name, expression in element.properties:
            value = self.value(expression, scope)
            indexed = name in ("id", "offset") and not (element.arrow or inline)
            stored = not element.labels.excluding and self.stored_kind(element, name) == STRING
            if indexed and stored and value.kind == STRING and not mentions(expression, new):
                inline = f"{quoted(name)}: {value}"
            else:
                tests.append(self.equal(self.property_of(own, name), value))
        if element.where:
            tests.append(self.condition(element.where, scope))
        name = own.text if element.variable or len(tests) > before else ""
        if not element.arrow:
            return f"({name}{self._labels(element, bool(inline))}{f' {{{inline}}}' * bool(inline)})"
        if element.hops and element.variable:  # starting from the far end reverses the list
            self.writer.unsound_passes.append("optimize_pattern_start_node")
        return self.link(element, name)

    def link(self, link: Element, name: str = "") -> str:
        """Return the text of a relationship, without its conditions."""
        text, (left, right) = name + self._labels(link), link.arrow or ("-", "-")
        if link.hops:
            least, most = link.hops
            text += f"*{least}..{UNBOUNDED if most is None else min(most, UNBOUNDED)}"
        return f"{left}[{text}]{right}"

    def _labels(self, element: Element, listed: bool = False) -> str:
        """Return the labels that an element may have. Unless `listed`, any label is left out."""
        if element.labels == ANY_LABEL and not listed:
            return ""
        known = self.writer.types if element.arrow else self.writer.labels
        names = [name for name in known if name in element.labels]
        return ":" + "|".join(map(quoted, names or [STAMP]))  # nothing has that label

    def _repetitions(
        self, link: Element, path: Value, span: Span | None
    ) -> tuple[str, list[tuple[Element, Value]]]:
        """Return a loop over a pattern's repetitions, and each element's value in one of them."""
        assert link.repeats
        before, hops = span or ("0", f"length({path})")
        elements, first = link.repeats.elements, self.writer.fresh(INTEGER)
        size = len(elements) // 2
        places = []
        for at, element in enumerate(elements):
            whole = f"{'relationships' if element.arrow else 'nodes'}({path})"
            places.append((element, Value(f"{whole}[{first} + {at // 2}]", self.kind_of(element))))
        return f"{first} IN range({before}, {before} + {hops} - {size}, {size})", places

    def repetition_variables(self, link: Element, path: Value, span: Span | None = None) -> Columns:
        """Return the variables of a quantified pattern as they are outside it, which is lists."""
        if not link.repeats:
            return {}
        loop, places = self._repetitions(link, path, span)
        return {
            element.variable: Value(
                f"(CASE WHEN {path} IS NOT NULL THEN [{loop} | {value}] END)", list_of(value.kind)
            )
            for element, value in places
            if element.variable
        }

    def repetition_tests(
        self, link: Element, path: Value, scope: Scope, span: Span | None = None
    ) -> list[Value]:
        """Return the conditions under which the hops of `link` spell out its quantified pattern."""
        if not link.repeats:
            return []
        loop, places = self._repetitions(link, path, span)
        values = [self.writer.fresh(place.kind) for _, place in places]
        own = {
            e.variable: value for (e, _), value in zip(places, values, strict=True) if e.variable
        }
        inner, tests = scope.enclosing(own), list[object]()
        for at, ((element, _), value) in enumerate(zip(places, values, strict=True)):
            if element.labels != (link.labels if element.arrow else ANY_LABEL):
                tests.append(self.has_labels(value, element.labels))
            if element.arrow and element.arrow != link.arrow:
                start = values[at + 1 if element.arrow[0] == "<-" else at - 1]
                tests.append(f"elementId(startNode({value})) = elementId({start})")
            if element.variable and own[element.variable] is not value:
                tests.append(f"elementId({value}) = elementId({own[element.variable]})")
            for name, expression in element.properties:
                tests.append(
                    self.equal(self.property_of(value, name), self.value(expression, inner))
                )
        for where in (*(element.where for element, _ in places), link.repeats.where):
            tests += [self.value(where, inner, BOOLEAN)] if where else []
        text = " AND ".join(map(str, tests))
        for (_, place), value in zip(places, values, strict=True):
            text = f"all({value} IN [{place}] WHERE {text})" if value.text in text else text
        whole = [f"({span[1] if span else f'length({path})'}) % {len(places) // 2} = 0"]
        return [
            Value(test, BOOLEAN) for test in whole + [f"all({loop} WHERE {text})"] * bool(tests)
        ]


def _measurable(pattern: Pattern) -> Pattern:
    """Return a pattern with the variables that it takes to find its repetitions in its path."""
    if not pattern.needs_path:
        return pattern
    elements = pattern.elements
    if any(e.repeats for e in elements) and sum(bool(e.hops) for e in elements) > 1:
        elements = tuple(named(element) if element.hops else element for element in elements)
    name = pattern.variable or f"{STAMP} path {elements[0].at}"
    return replace(pattern, variable=name, elements=elements)


def _spans(pattern: Pattern, new: Columns) -> Iterator[tuple[Element, Span]]:
    """Yield each quantified pattern of a measurable pattern, with its place in the path."""
    links, before = pattern.elements[1::2], "0"
    for link in links if any(link.repeats for link in links) else ():
        hops = "1"
        if link.hops and link.variable:
            hops = f"size({new[link.variable]})"
        elif link.hops:
            hops = f"(length({new[str(pattern.variable)]}) - {len(links) - 1})"
        if link.repeats:
            yield link, (before, hops)
        before += f" + {hops}"
