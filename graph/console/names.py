"""The labels, relationship types and properties that a query names, and what each is used on.

Only tokens are read, so this works on half a query, and on syntax that one store alone accepts.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from sensegraph.graph.console.tokens import CypherToken

Labels = frozenset[str]
"""The labels that a node may have. If there are none, it may be any node."""
Ends = Mapping[str, tuple[Labels, Labels]]
"""The labels at the start and at the end of relationship types."""

_BEFORE_PATTERN = {"MATCH", "WHERE", "AND", "OR", "XOR", "NOT", "WHEN", "PATHS", "PATH", "ANY"}
_BEFORE_BLOCK = {"CALL", "EXISTS", "COUNT", "COLLECT", ")"}
_BEFORE_ITEM = {",", "WITH", "DISTINCT", "RETURN"}
_AFTER_WITH = {"MATCH", "UNWIND", "CALL", "RETURN", "WITH"}
_ANY: Labels = frozenset()


class UsedName(NamedTuple):
    kind: str
    """`label`, `type`, `property`, or `label or type` after a variable of unknown kind."""
    token: CypherToken
    owners: Labels = _ANY
    """For a property, the labels of the node that it is read from."""


@dataclass
class _Bracket:
    kind: str
    """`node`, `relationship`, `map`, `block`, `call` or `other`."""
    labels: Labels | None = None
    """A node's labels, a relationship's types, or the labels of the node that a map is about."""
    variable: str = ""
    """The variable that a node pattern introduces."""
    outside: dict[str, Labels | None] = field(default_factory=dict)
    """The variables as they were when the bracket opened."""
    left: "_Bracket | None" = None
    """The node before a relationship."""
    start: int = 0
    carried: set[str] | None = None
    """The names in the `WITH` clause that is being read at this level."""


class QueryNames:
    """Reads a query's tokens once. Where the kind of a variable is in doubt, it notes no use."""

    def __init__(self, tokens: Sequence[CypherToken], ends: Ends) -> None:
        self.used: list[UsedName] = []
        self.variables: dict[str, Labels | None] = {}
        """Those in scope after the last token. One that is not known to be a node has None."""
        self._tokens, self._ends = tokens, ends
        self._open = [_Bracket("block")]
        self._last_node: _Bracket | None = None
        self._next_node = (-1, _ANY)
        """Where the node after a relationship would open, and the labels that it can have."""
        at = 0
        while at < len(tokens) - 1:
            at = self._read(at)

    def _key(self, at: int) -> str:
        return self._tokens[at].key if 0 <= at < len(self._tokens) else ""

    def _read(self, at: int) -> int:
        """Take note of one token, and return the place of the next."""
        token, inner = self._tokens[at], self._open[-1]
        if token.key in ("(", "[", "{"):
            bracket = self._opened(at)
            bracket.start = at
            if bracket.kind in ("block", "call") or token.key == "[":
                bracket.outside = dict(self.variables)
            self._open.append(bracket)
        elif token.key in (")", "]", "}") and len(self._open) > 1:
            self._closed(self._open.pop(), at)
        elif token.key == ":" and not (inner.kind == "map" and self._key(at - 2) in ("{", ",")):
            return self._label_expression(at)
        elif token.is_name:
            self._name(at)
        elif token.key == "*" and inner.carried is not None and self._key(at - 1) in _BEFORE_ITEM:
            inner.carried |= set(self.variables)
        return at + 1

    def _opened(self, at: int) -> _Bracket:
        sign, before, inner = self._key(at), self._tokens[at - 1], self._open[-1]
        if sign == "[":
            if before.key == "-" and self._key(at - 2) in (")", "<"):
                return _Bracket("relationship", _ANY, left=self._last_node)
            return _Bracket("other")
        if sign == "{":
            if inner.kind == "node":
                return _Bracket("map", inner.labels)
            if before.key in _BEFORE_BLOCK:
                return _Bracket("call" if before.key in ("CALL", ")") else "block")
            return _Bracket("map", self.variables.get(before.value) if before.is_name else None)
        first = self._tokens[at + 1]
        follows = self._key(at + 1 + first.is_name)
        is_call = before.is_name and before.key not in _BEFORE_PATTERN
        if is_call or follows not in (":", "{", ")", "WHERE"):
            return _Bracket("other")
        labels = self._next_node[1] if self._next_node[0] == at else _ANY
        if not first.is_name:
            return _Bracket("node", labels)
        if first.value in self.variables:
            return _Bracket("node", self.variables[first.value])
        self.variables[first.value] = labels
        return _Bracket("node", labels, first.value)

    def _closed(self, bracket: _Bracket, at: int) -> None:
        if bracket.kind == "node":
            self._last_node = bracket
        elif bracket.kind == "relationship":
            self._infer_ends(bracket, at)
        elif bracket.kind == "call":
            self.variables |= bracket.outside
        elif bracket.kind == "block" or self._key(at) == "]":
            self.variables = bracket.outside

    def _infer_ends(self, relationship: _Bracket, at: int) -> None:
        """Give the nodes on both sides of a relationship the labels that its types join."""
        types = relationship.labels
        if not types or not types <= self._ends.keys():
            return
        left, right = (_ANY.union(*(self._ends[t][side] for t in types)) for side in (0, 1))
        forwards, backwards = self._key(at + 2) == ">", self._key(relationship.start - 2) == "<"
        after = at + 2 + forwards
        repeats = "*" in map(self._key, range(relationship.start, at)) or self._key(after) != "("
        if repeats or forwards == backwards:
            left = right = left | right
        elif backwards:
            left, right = right, left
        self._next_node = after, right
        if relationship.left and relationship.left.variable and not relationship.left.labels:
            self.variables[relationship.left.variable] = left

    def _label_expression(self, colon: int) -> int:
        """Note the names of `:A|B&!C`, and return the place of the token after them."""
        inner, owner = self._open[-1], self._tokens[colon - 1]
        in_pattern = inner.kind in ("node", "relationship") and colon - inner.start <= 2
        if in_pattern and inner.kind == "relationship":
            kind = "type"
        else:
            labels = inner.labels if in_pattern else self.variables.get(owner.value)
            kind = "label or type" if labels is None else "label"
        # In a comprehension, `|` may end the condition.
        joins = {":", "&", "|"} if in_pattern or inner.kind != "other" else {":", "&"}
        at, depth, first = colon, 0, len(self.used)
        while self._key(at) in joins:
            at += 1
            while self._key(at) in ("!", "(", ":"):
                depth, at = depth + (self._key(at) == "("), at + 1
            if self._tokens[at].is_name:
                self.used.append(UsedName(kind, self._tokens[at]))
            elif self._key(at) != "%":
                break
            at += 1
            while depth and self._key(at) == ")":
                depth, at = depth - 1, at + 1
        if in_pattern and inner.labels is not None:
            named = frozenset(use.token.value for use in self.used[first:])
            inner.labels = _ANY if {"!", "%"} & set(map(self._key, range(colon, at))) else named
            if inner.variable:
                self.variables[inner.variable] = inner.labels
        return at

    def _name(self, at: int) -> None:
        token, before, after = self._tokens[at], self._key(at - 1), self._key(at + 1)
        inner, earlier = self._open[-1], self._tokens[at - 2] if at > 1 else self._tokens[-1]
        owners = None
        if before == ".":
            if inner.kind == "map" and earlier.key in ("{", ","):  # as in s {.id}
                owners = inner.labels
            elif earlier.is_name and self._key(at - 3) != "." and after != "(":
                owners = self.variables.get(earlier.value)
        elif inner.kind == "map" and before in ("{", ","):
            owners = inner.labels if self._open[-2].kind == "node" else None
        elif before == "AS":
            is_renamed = earlier.is_name and self._key(at - 3) in _BEFORE_ITEM
            self.variables[token.value] = self.variables.get(earlier.value) if is_renamed else None
        elif after == "IN" and before in ("[", "(", ",") and inner.kind == "other":
            self.variables[token.value] = _ANY if self._key(at + 2) == "NODES" else None
        elif (inner.kind == "relationship" and before == "[") or (before, after) == ("MATCH", "="):
            self.variables[token.value] = None
        elif inner.kind in ("block", "call"):
            self._clause(inner, token.key, before)
        if owners is not None:
            self.used.append(UsedName("property", token, owners))
        if inner.carried is not None and after != ".":
            inner.carried.add(token.value)

    def _clause(self, level: _Bracket, word: str, before: str) -> None:
        """Forget the variables that a `WITH` has left behind, or that a `UNION` ends."""
        if word == "UNION":
            self.variables = dict(level.outside)
        elif word in _AFTER_WITH and before not in ("STARTS", "ENDS"):
            if level.carried is not None:
                kept = level.carried | level.outside.keys()
                self.variables = {name: its for name, its in self.variables.items() if name in kept}
            level.carried = set() if word == "WITH" else None
