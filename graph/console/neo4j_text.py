"""The few additions that a user's query gets before Neo4j runs it. None changes its answer."""

from collections.abc import Iterator
from typing import NamedTuple

from sensegraph.graph.console.guard import calls_procedure
from sensegraph.graph.console.procedures import PROCEDURES, ProcedureCall, read_call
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
_WITHOUT_STAMP = {
    "db.propertyKeys": f"WHERE NOT propertyKey STARTS WITH '{STAMP}'",
    "db.schema.nodeTypeProperties": f"WHERE NOT coalesce(propertyName, '') STARTS WITH '{STAMP}'",
    # A type with no property has one row of nulls.
    "db.schema.relTypeProperties": (
        "WITH relType, collect([propertyName, propertyTypes, mandatory]) AS rows "
        f"WITH relType, [row IN rows WHERE NOT row[0] STARTS WITH '{STAMP}'] AS rows "
        "UNWIND CASE WHEN rows = [] THEN [[null, null, false]] ELSE rows END AS row "
        "WITH relType, row[0] AS propertyName, row[1] AS propertyTypes, row[2] AS mandatory"
    ),
}
"""What follows each procedure that would show our stamp."""


class _Brackets(NamedTuple):
    name: CypherToken
    """The token before the opening bracket."""
    opening: CypherToken
    inside: list[CypherToken]
    """The tokens up to the closing bracket, less those in nested brackets."""


def amended(text: str, tokens: list[CypherToken], most_bytes: int) -> str:
    """Return the query with loops that are stoppable and bounded, and our stamp left out.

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
    for at in range(len(tokens)):
        if calls_procedure(tokens, at):
            call = read_call(text, tokens, at)
            if call.name in _WITHOUT_STAMP:
                written |= dict.fromkeys(tokens[at : call.end], "")
                written[tokens[at]] = _unstamped(call, tokens[call.end].key == "WHERE")
    ends = [0, *(token.end for token in tokens)]
    return "".join(text[end : t.start] + written[t] for end, t in zip(ends, tokens, strict=False))


def _unstamped(call: ProcedureCall, is_filtered: bool) -> str:
    """Return a subquery that gives a procedure's rows without those about our stamp."""
    names = {f"`{name.replace('`', '``')}`": column for column, name in call.yields}
    items = ", ".join(f"{column} AS {name}" for name, column in names.items())
    source = f"CALL {call.name}() YIELD {', '.join(PROCEDURES[call.name])}"
    after = f"RETURN {', '.join(names)}" if call.is_whole_query else "WITH *" * is_filtered
    return f"CALL {{ {source} {_WITHOUT_STAMP[call.name]} RETURN {items} }} {after} "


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
