"""Reading tokens, and the patterns among them."""

import re
from abc import ABC, abstractmethod
from collections.abc import Callable
from dataclasses import replace
from functools import reduce
from operator import and_, or_
from typing import TypeVar

from sensegraph.graph.console.kglite_rewriter.tree import (
    ANY_LABEL,
    Element,
    Expression,
    Labels,
    Pattern,
    Refusal,
    Selector,
    conjunction,
    conjuncts,
    named,
    unsupported,
    variable,
)
from sensegraph.graph.console.tokens import CypherToken

T = TypeVar("T")
_SHORTEST = {name.upper(): name for name in ("shortestPath", "allShortestPaths")}
_AFTER_NODE = re.compile(r"(< )?- (\[|- >|- \()")


class PatternParser(ABC):
    def __init__(self, text: str, tokens: list[CypherToken]) -> None:
        self.text, self.tokens, self.next = text, tokens, 0
        self.closing: dict[int, int] = {}
        self.enclosing: list[str] = []
        """For each token, the innermost bracket around it."""
        opened: list[int] = []
        for at, token in enumerate(tokens):
            self.enclosing.append(tokens[opened[-1]].key if opened else "")
            if token.key in ("(", "[", "{"):
                opened.append(at)
            elif token.key in (")", "]", "}") and opened:
                self.closing[opened.pop()] = at

    @abstractmethod
    def expression(self) -> Expression: ...

    def peek(self, ahead: int = 0) -> CypherToken:
        return self.tokens[min(self.next + ahead, len(self.tokens) - 1)]

    def take(self) -> CypherToken:
        self.next += 1
        return self.peek(-1)

    def accept(self, *keys: str) -> bool:
        """Consume these tokens if they come next, and return whether they did."""
        found = all(self.peek(ahead).key == key for ahead, key in enumerate(keys))
        self.next += len(keys) * found
        return found

    def expect(self, key: str) -> None:
        if not self.accept(key):
            raise self.expected(key if key.isalpha() else f"'{key}'")

    def expected(self, what: str) -> Refusal:
        token = self.peek()
        written = self.text[token.start : token.end][:40]
        found = "the query ends" if token.kind == "end" else f"found {written!r}"
        return Refusal(token.start, f"Expected {what}, but {found}.")

    def name(self) -> str:
        if not self.peek().is_name:
            raise self.expected("a name")
        return self.take().value

    def several(self, read: Callable[[], T], separator: str = ",") -> tuple[T, ...]:
        items = [read()]
        while self.accept(separator):
            items.append(read())
        return tuple(items)

    def until(self, closing: str, read: Callable[[], T]) -> tuple[T, ...]:
        items = () if self.peek().key == closing else self.several(read)
        self.expect(closing)
        return items

    def after(self, *keys: str) -> Expression | None:
        return self.expression() if self.accept(*keys) else None

    def entry(self) -> tuple[str, Expression]:
        key = self.name()
        self.expect(":")
        return key, self.expression()

    def at_pattern(self, ahead: int = 0) -> bool:
        """Whether a bracket opens a node with a relationship, rather than an expression."""
        end = self.closing.get(self.next + ahead)
        if self.peek(ahead).key != "(" or end is None:
            return False
        inside = self.peek(ahead + 1 + self.peek(ahead + 1).is_name)
        following = " ".join(token.key or "?" for token in self.tokens[end + 1 : end + 5])
        return inside.key in (")", ":", "{", "WHERE", "IS") and bool(_AFTER_NODE.match(following))

    def pattern(self) -> Pattern:
        name, at = self._path_variable(), self.peek().start
        if shortest := _SHORTEST.get(self.peek().key):
            self.take()
            self.expect("(")
            elements = self._elements()
            self.expect(")")
            return Pattern(name, elements, shortest)
        selector = self._path_selector()
        after = self.tokens[self.closing.get(self.next, -2) + 1]
        if not self._at_brackets() or after.key in ("{", "+", "*", "("):
            return Pattern(name, self._elements(), selector=selector)
        inner = self._bracketed_pattern()
        if name and inner.variable:
            raise unsupported(at, "two names for one path", "Keep the inner one")
        return replace(inner, variable=name or inner.variable, selector=selector)

    def _path_variable(self) -> str | None:
        if self.peek(1).key != "=":
            return None
        name = self.name()
        self.take()
        return name

    def _path_selector(self) -> Selector | None:
        """Read a path selector. `ANY` may give any paths, so it gives the shortest."""
        at, selector = self.peek().start, None
        if self.accept("ALL", "SHORTEST"):
            selector = Selector(1, groups=True)
        elif self.accept("ANY", "SHORTEST"):
            selector = Selector(1)
        elif self.accept("ANY") or self.accept("SHORTEST"):
            if (count := self._count()) == 0:
                raise Refusal(at, "A path selector keeps at least one path.")
            selector = Selector(count or 1)
        elif not self.accept("ALL"):
            return None
        _ = self.accept("PATH") or self.accept("PATHS")
        if selector and (self.accept("GROUP") or self.accept("GROUPS")):
            return replace(selector, groups=True)
        return selector

    def _at_brackets(self) -> bool:
        """Whether a bracket opens a whole pattern, rather than a node."""
        return self.peek().key == "(" and (self.peek(1).key == "(" or self.peek(2).key == "=")

    def _bracketed_pattern(self) -> Pattern:
        self.expect("(")
        pattern = Pattern(self._path_variable(), self._elements(), where=self.after("WHERE"))
        self.expect(")")
        return pattern

    def _elements(self) -> tuple[Element, ...]:
        """Read nodes with a relationship between each two. A quantified pattern is one of these."""
        elements: list[Element] = []
        repeated = False
        while True:
            at = self.peek().start
            if self._at_brackets() or (repeated and self.peek().key != "("):
                elements.append(Element(None, ~at))  # an end that is left out
            else:
                elements.append(self._node())
            at = self.peek().start
            if repeated := self._at_brackets():
                inner = self._bracketed_pattern()
                if not (times := self._quantifier()):
                    raise unsupported(at, "brackets around a part of a pattern", "Remove them")
                elements.append(_repeated(inner, times, at))
            elif self.peek().key in ("-", "<") and "-" in (self.peek().key, self.peek(1).key):
                elements.append(self._relationship())
            else:
                return tuple(elements)

    def _quantifier(self) -> tuple[int, int | None] | None:
        if self.peek().key in ("+", "*"):
            return int(self.take().key == "+"), None
        if not self.accept("{"):
            return None
        at = self.peek().start
        least = most = self._count()
        if self.accept(","):
            most = self._count()
        self.expect("}")
        if most is not None and most < max(least or 0, 1):
            raise Refusal(at, "A quantifier's upper bound is at least 1, and at least its lower.")
        return least or 0, most

    def labels(self, *, alternatives: bool = True) -> Labels:
        """Read a label expression with its colon or `IS`, if one comes next."""
        labels = ANY_LABEL
        while self.accept(":") or (labels is ANY_LABEL and self.accept("IS")):
            labels &= self._either_label() if alternatives else self._all_labels()
        return labels

    def _either_label(self) -> Labels:
        return reduce(or_, self.several(self._all_labels, "|"))

    def _all_labels(self) -> Labels:
        return reduce(and_, self.several(self._label, "&"))

    def _label(self) -> Labels:
        if self.peek(-1).key == "|":
            self.accept(":")
        if self.accept("!"):
            return ~self._label()
        if self.accept("%"):
            return Labels()
        if self.accept("("):
            inner = self._either_label()
            self.expect(")")
            return inner
        if self.peek().key == "$" or self.peek().kind == "parameter":
            instead = "Test labels(n) or type(r) in WHERE"
            raise unsupported(self.peek().start, "a computed label here", instead)
        return Labels(frozenset([self.name()]), excluding=False)

    def _node(self) -> Element:
        at = self.peek().start
        self.expect("(")
        node = self._conditions(self._labelled(Element(self._variable(), at)))
        self.expect(")")
        return node

    def _labelled(self, element: Element) -> Element:
        """Read an element's labels. A computed one, `:$(name)`, becomes a condition."""
        if not self.accept(":", "$", "("):
            return replace(element, labels=self.labels())
        element, name = named(element), self.expression()
        self.expect(")")
        test = Expression("has_computed_label", (variable(element), name), name.at)
        return replace(element, where=test)

    def _conditions(self, element: Element) -> Element:
        properties = self._map()
        where = conjunction(conjuncts(element.where) + conjuncts(self.after("WHERE")))
        return replace(element, properties=properties, where=where)

    def _relationship(self) -> Element:
        at, leftward = self.peek().start, self.accept("<")
        self.expect("-")
        link, hops = Element(None, at), None
        if self.accept("["):
            link, hops = self._labelled(Element(self._variable(), at)), self._hops()
            link = self._conditions(link)
            self.expect("]")
        self.expect("-")
        rightward = self.accept(">")
        arrow = ("-", "-") if leftward == rightward else ("<-", "-") if leftward else ("-", "->")
        link = replace(link, arrow=arrow)
        if not (times := hops or self._quantifier()):
            return link
        if not (link.properties or link.where):
            return replace(link, hops=times, is_quantified=not hops)
        once = Pattern(None, (Element(None, at), link, Element(None, at)))
        return replace(_repeated(once, times, at), is_quantified=not hops)

    def _variable(self) -> str | None:
        is_keyword = self.peek().key == "IS" and (
            self.peek(1).is_name or self.peek(1).key in ("!", "%", "(")
        )
        is_keyword |= self.peek().key == "WHERE" and self.peek(1).key not in (")", "]", ":", "{")
        return self.name() if self.peek().is_name and not is_keyword else None

    def _map(self) -> tuple[tuple[str, Expression], ...]:
        return self.until("}", self.entry) if self.accept("{") else ()

    def _hops(self) -> tuple[int, int | None] | None:
        if not self.accept("*"):
            return None
        least = most = self._count()
        if self.accept(".."):
            most = self._count()
        return 1 if least is None else least, most

    def _count(self) -> int | None:
        is_count = self.peek().kind == "number" and re.fullmatch("[0-9]{1,18}", self.peek().value)
        return int(self.take().value) if is_count else None


def _repeated(pattern: Pattern, times: tuple[int, int | None], at: int) -> Element:
    """Return a quantified pattern as a variable-length relationship that covers its matches."""
    links = pattern.elements[1::2]
    if not links or any(link.hops for link in links):
        raise Refusal(at, "A quantified pattern has relationships, each of one hop.")
    if pattern.variable:
        raise unsupported(at, "naming the path inside a quantified pattern", "Name the whole")
    arrows = {link.arrow for link in links}
    return Element(
        None,
        at,
        reduce(or_, (link.labels for link in links)),
        arrow=arrows.pop() if len(arrows) == 1 else ("-", "-"),
        hops=(times[0] * len(links), times[1] and times[1] * len(links)),
        is_quantified=True,
        repeats=pattern,
    )
