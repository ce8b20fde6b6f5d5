"""Rewriting `MATCH` and the patterns inside expressions."""

from sensegraph.graph.console.kglite_rewriter.expressions import Expressions, Scope, mentions
from sensegraph.graph.console.kglite_rewriter.kinds import (
    BOOLEAN,
    NODE,
    PATH,
    RELATIONSHIP,
    STRING,
    Kind,
    Value,
    list_of,
)
from sensegraph.graph.console.kglite_rewriter.tree import (
    Element,
    Match,
    Pattern,
    Refusal,
    unsupported,
)
from sensegraph.graph.console.kglite_rewriter.writing import quoted

UNBOUNDED = 10**9
"""kglite stops a bare `*` at 10 hops. No path is this long, since none repeats a relationship."""


class Patterns(Expressions):
    def match(self, match: Match, scope: Scope) -> tuple[str, Scope]:
        """Return the text of the patterns with their `WHERE`, and the scope that they leave."""
        new: dict[str, Value] = {}
        for pattern in match.patterns:
            self._declare(pattern, scope, new)
        inner, tests = scope.adding(new), list[Value]()
        texts = []
        for pattern in sorted(match.patterns, key=lambda pattern: bool(pattern.shortest)):
            text = "".join(self._element(e, inner, new, tests) for e in pattern.elements)
            if pattern.shortest:
                _check_shortest(pattern, match)
                text = f"{pattern.shortest}({text})"
            if pattern.variable or pattern.shortest:
                text = f"{new.get(pattern.variable or '') or self.writer.fresh(PATH)} = {text}"
            texts.append(text)
        if match.where:
            tests.append(self.value(match.where, inner, BOOLEAN))
        where = f" WHERE {' AND '.join(map(str, tests))}" if tests else ""
        # kglite wants a shortest path first in its MATCH, and beside it stand only lone nodes.
        joint = " MATCH " if any(pattern.shortest for pattern in match.patterns) else ", "
        return joint.join(texts) + where, inner

    def _declare(self, pattern: Pattern, scope: Scope, new: dict[str, Value]) -> None:
        for element in pattern.elements:
            if (name := element.variable) is None:
                continue
            kind = _kind(element)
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

    def _element(
        self, element: Element, scope: Scope, new: dict[str, Value], tests: list[Value]
    ) -> str:
        """Return an element's text. Conditions that kglite would get wrong go to `tests`."""
        if element.hops and (element.properties or element.where or len(element.labels) > 1):
            raise unsupported(element.at, "conditions inside a variable-length relationship")
        own = scope.variables.get(element.variable or "") or self.writer.fresh(_kind(element))
        before, inline = len(tests), {}
        labels = element.labels[0] if element.labels else ()
        if element.labels[1:]:
            tests.append(self.has_labels(own, element.labels[1:]))
        for name, expression in element.properties:
            value = self.value(expression, scope)
            indexed = name in ("id", "offset") and not element.arrow and name not in inline
            stored = any(name in self.writer.labels.get(label, ()) for label in labels)
            if indexed and stored and value.kind == STRING and not mentions(expression, new):
                inline[name] = f"{quoted(name)}: {value}"
            else:
                tests.append(self.equal(self.property_of(own, name), value))
        if element.where:
            tests.append(self.value(element.where, scope, BOOLEAN))
        text = own.text if element.variable or len(tests) > before else ""
        text += ":" + "|".join(map(quoted, dict.fromkeys(labels))) if labels else ""
        if not element.arrow:
            return f"({text} {{{', '.join(inline.values())}}})" if inline else f"({text})"
        if element.hops and element.variable:  # starting from the far end reverses the list
            self.writer.unsound_passes.append("optimize_pattern_start_node")
        if element.hops:
            least, most = element.hops
            text += f"*{least}..{UNBOUNDED if most is None else min(most, UNBOUNDED)}"
        return f"{element.arrow[0]}[{text}]{element.arrow[1]}"


def _kind(element: Element) -> Kind:
    return list_of(RELATIONSHIP) if element.hops else RELATIONSHIP if element.arrow else NODE


def _check_shortest(pattern: Pattern, match: Match) -> None:
    at = pattern.elements[0].at
    if len(pattern.elements) != 3 or (pattern.elements[1].hops or (1,))[0] > 1:
        raise Refusal(at, "A shortest path has one relationship, whose least length is 0 or 1.")
    if pattern.elements[1].variable:
        raise unsupported(at, "naming a shortest path's relationships", "Use relationships(path)")
    if mentions(match.where, {pattern.variable or "": None}):
        # Neo4j finds the shortest of the paths that pass; kglite would filter the shortest.
        instead = "Filter it in a following WITH ... WHERE"
        raise unsupported(at, "a WHERE that steers a shortest path", instead)
    linked = [other for other in match.patterns if len(other.elements) > 1]
    if len(match.patterns if match.optional else linked) > 1:
        raise unsupported(at, "a shortest path beside another pattern", "Give it its own MATCH")
