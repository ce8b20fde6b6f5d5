"""Reading tokens, and the patterns among them."""

import re
from abc import ABC, abstractmethod
from collections.abc import Callable
from dataclasses import replace
from typing import TypeVar

from sensegraph.graph.console.kglite_rewriter.tree import (
    Element,
    Expression,
    Pattern,
    Refusal,
    unsupported,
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
        return inside.key in (")", ":", "{", "WHERE") and bool(_AFTER_NODE.match(following))

    def pattern(self) -> Pattern:
        variable = None
        if self.peek(1).key == "=":
            variable = self.name()
            self.take()
        if self.peek().key in ("SHORTEST", "ANY", "ALL"):
            raise unsupported(self.peek().start, "path selectors", "Write shortestPath(...)")
        if shortest := _SHORTEST.get(self.peek().key):
            self.take()
            self.expect("(")
        elements = [self._node()]
        while self.peek().key in ("-", "<") and "-" in (self.peek().key, self.peek(1).key):
            elements += [self._relationship(), self._node()]
        if shortest:
            self.expect(")")
        return Pattern(variable, tuple(elements), shortest)

    def labels(self, *, alternatives: bool = True) -> tuple[tuple[str, ...], ...]:
        groups: list[tuple[str, ...]] = []
        while self.accept(":") or (groups and len(groups[-1]) == 1 and self.accept("&")):
            groups.append(self.several(self._label, "|") if alternatives else (self._label(),))
        if len(groups) > 1 and max(map(len, groups)) > 1:
            raise unsupported(self.peek(-1).start, "labels joined by both | and &")
        return tuple(groups)

    def _label(self) -> str:
        if self.peek(-1).key == "|":
            self.accept(":")
        if self.peek().key in ("!", "%", "(", "$") or self.peek().kind == "parameter":
            instead = "Test labels(n) or type(r) in WHERE"
            raise unsupported(self.peek().start, "this kind of label expression", instead)
        return self.name()

    def _node(self) -> Element:
        at = self.peek().start
        if self.peek(1).key == "(" or self.peek().key in ("{", "+", "*"):
            raise unsupported(at, "quantified patterns", "Write -[:TYPE*1..3]->")
        self.expect("(")
        node = Element(self._variable(), self.labels(), self._map(), self.after("WHERE"), at)
        self.expect(")")
        return node

    def _relationship(self) -> Element:
        at, leftward = self.peek().start, self.accept("<")
        self.expect("-")
        inside = Element(None, (), (), None, at)
        if self.accept("["):
            variable, types, hops = self._variable(), self.labels(), self._hops()
            inside = Element(variable, types, self._map(), self.after("WHERE"), at, hops=hops)
            self.expect("]")
        self.expect("-")
        rightward = self.accept(">")
        arrow = ("-", "-") if leftward == rightward else ("<-", "-") if leftward else ("-", "->")
        return replace(inside, arrow=arrow)

    def _variable(self) -> str | None:
        return self.name() if self.peek().is_name else None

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
