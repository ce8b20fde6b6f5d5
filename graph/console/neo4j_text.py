"""The few additions that a user's query gets before Neo4j runs it. None changes its meaning."""

from sensegraph.graph.console.tokens import Token
from sensegraph.graph.schema import MARKER, STAMP

_LOOPS = ("REDUCE", "ALL", "ANY", "NONE", "SINGLE")
_TOUCH = f"EXISTS {{ (:{MARKER}) }}"
"""Always true. Neo4j notices that a query was terminated only when it touches the graph."""


def amended(text: str, tokens: list[Token]) -> str:
    """With loops that can be stopped, and `keys()` leaving out the stamp on what we loaded."""
    before: dict[Token, str] = {}
    after: dict[Token, str] = {}
    opened: list[tuple[int, list[Token]]] = [(0, [])]
    for at, token in enumerate(tokens):
        if token.key in (")", "]", "}") and len(opened) > 1:
            start, inside = opened.pop()
            if tokens[start].key == "(" and tokens[start - 1].key == "KEYS":
                before[tokens[start - 1]] = f"[{STAMP} IN "
                after[token] = f" WHERE {STAMP} <> '{STAMP}']"
            elif step := _loop_step(tokens[start - 1], tokens[start], [*inside, token]):
                after[step[0]], before[step[1]] = f" CASE WHEN {_TOUCH} THEN ", " END "
        else:
            opened[-1][1].append(token)
            if token.key in ("(", "[", "{"):
                opened.append((at, []))
    pieces, done = [], 0
    for token in tokens:
        written = text[token.start : token.end]
        pieces += [text[done : token.start], before.get(token, ""), written, after.get(token, "")]
        done = token.end
    return "".join(pieces)


def _loop_step(name: Token, opening: Token, inside: list[Token]) -> tuple[Token, Token] | None:
    """The tokens around what a loop evaluates for each item, if it may be a long one.

    Args:
        inside: What follows `opening` up to its closing bracket, less what is in further brackets.
    """
    keys = [token.key for token in inside]
    called = opening.key == "(" and name.key in _LOOPS and "IN" in keys
    if not (called or (opening.key == "[" and keys[1:2] == ["IN"])):
        return None
    source = keys.index("IN") + 1
    joints = [at for at in range(source, len(keys)) if keys[at] in ("WHERE", "|")]
    if not joints or ":" in keys:  # then a bar may belong to a label
        return None
    # A stored list or a path is short, and the planner must recognise conditions on a path.
    if keys[source] in ("NODES", "RELATIONSHIPS") or keys[joints[0] - 2] == ".":
        return None
    return inside[joints[0]], inside[[*joints, -1][1]]
