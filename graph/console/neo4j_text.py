"""The few additions that a user's query gets before Neo4j runs it. None changes its answer."""

from collections.abc import Iterator
from typing import NamedTuple

from sensegraph.graph.console.tokens import CypherToken
from sensegraph.graph.schema import MARKER, STAMP

TOO_LARGE = "sensegraph: too large"
"""The server's error quotes this when a loop builds more than it may."""

_ITEM_BYTES = 16
"""The least that a list's item takes on the server: a reference and a small object."""
_CHARACTER_BYTES = 4
"""Java takes two bytes a character, and holds both the old text and the new."""
_LOOPS = ("REDUCE", "ALL", "ANY", "NONE", "SINGLE")
_TOUCH = f"EXISTS {{ (:{MARKER}) }}"
"""Always true. Neo4j notices that a query was terminated only when it touches the graph."""


class _Brackets(NamedTuple):
    name: CypherToken
    """The token before the opening bracket."""
    opening: CypherToken
    inside: list[CypherToken]
    """The tokens up to the closing bracket, less those in nested brackets."""


def amended(text: str, tokens: list[CypherToken], most_bytes: int) -> str:
    """Return the query with loops that are stoppable and bounded, and `keys()` less our stamp.

    The server's estimate of a query's memory leaves out what an expression builds.
    """
    written = {token: text[token.start : token.end] for token in tokens}
    around: list[range] = []  # the bodies of the list comprehensions that enclose this one
    for name, opening, inside in sorted(_brackets(tokens), key=lambda found: found.opening.start):
        closing = inside[-1]
        if opening.key == "(" and name.key == "KEYS":
            written[name] = f"[{STAMP} IN {written[name]}"
            written[closing] += f" WHERE NOT {STAMP} STARTS WITH '{STAMP}']"
        elif step := _loop_step(name, opening, inside):
            joint, end = step
            may_go_on = _TOUCH
            if opening.key == "[":
                around = [body for body in around if opening.start in body]
                lists = [f"{STAMP}_{depth}" for depth in range(len(around) + 1)]
                around.append(range(joint.start, closing.start))
                size = " * ".join(f"size([] + {its})" for its in lists)
                fits = _at_most(f"1.0 * {size}", most_bytes // _ITEM_BYTES)
                loop = f"[{written[inside[0]]} IN {lists[-1]} {written[joint]}"
                written[opening], written[inside[0]] = f" head([{lists[-1]}", ""
                written[inside[1]] += " ["
                written[joint] = f"] | CASE WHEN {fits} THEN {loop}"
                written[closing] += " END]) "
            elif name.key == "REDUCE" and inside[0].is_name:
                total = written[inside[0]]  # a list that grows shares its parts, and stays small
                sized = f"CASE WHEN {total} IS :: STRING THEN {total} ELSE '' END"
                may_go_on += f" AND {_at_most(f'size({sized})', most_bytes // _CHARACTER_BYTES)}"
            written[joint] += f" CASE WHEN {may_go_on} THEN ("
            # A pattern is a condition only where a boolean is expected.
            written[end] = f"){' AND true' * (joint.key == 'WHERE')} END {written[end]}"
    ends = [0, *(token.end for token in tokens)]
    return "".join(text[end : t.start] + written[t] for end, t in zip(ends, tokens, strict=False))


def _at_most(size: str, most: int) -> str:
    """Return a condition that is true if `size` is at most `most`, and otherwise fails."""
    return f"CASE WHEN {size} > {most} THEN date('{TOO_LARGE}') IS NULL ELSE true END"


def _brackets(tokens: list[CypherToken]) -> Iterator[_Brackets]:
    opened: list[_Brackets] = []
    for at, token in enumerate(tokens):
        if opened:
            opened[-1].inside.append(token)
        if token.key in ("(", "[", "{"):
            opened.append(_Brackets(tokens[at - 1], token, []))
        elif token.key in (")", "]", "}") and opened:
            yield opened.pop()


def _loop_step(
    name: CypherToken, opening: CypherToken, inside: list[CypherToken]
) -> tuple[CypherToken, CypherToken] | None:
    """Return the tokens around what a loop evaluates for each item, unless the loop is short."""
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
