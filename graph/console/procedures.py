"""The procedures that a query may call, all of which describe the schema, and their calls."""

from typing import NamedTuple

from sensegraph.graph.console.results import Node
from sensegraph.graph.console.tokens import CypherSyntaxError, CypherToken

_PROPERTY = ("propertyName", "propertyTypes", "mandatory")
PROCEDURES = {
    "db.labels": ("label",),
    "db.relationshipTypes": ("relationshipType",),
    "db.propertyKeys": ("propertyKey",),
    "db.schema.visualization": ("nodes", "relationships"),
    "db.schema.nodeTypeProperties": ("nodeType", "nodeLabels", *_PROPERTY),
    "db.schema.relTypeProperties": ("relType", *_PROPERTY),
}
"""The columns of each procedure. None takes an argument."""


class ProcedureCall(NamedTuple):
    name: str
    yields: tuple[tuple[str, str], ...]
    """Each column that is taken, with the variable that it becomes."""
    end: int
    """The position of the first token after the call and its `YIELD`."""
    is_whole_query: bool


def label_node(label: str) -> Node:
    """Return the node that stands for a label in the result of `db.schema.visualization`."""
    return Node(label, label, {"name": label})


def dotted_name(tokens: list[CypherToken], at: int) -> tuple[str, int]:
    """Return the name that starts at this token, and the position of the token after it."""
    end = at + 1
    while tokens[end].key == "." and tokens[end + 1].is_name:
        end += 2
    return "".join(token.value for token in tokens[at:end]), end


def read_call(text: str, tokens: list[CypherToken], start: int) -> ProcedureCall:
    """Return the call of one of `PROCEDURES` whose `CALL` is at position `start`."""
    name, at = dotted_name(tokens, start + 1)
    columns = PROCEDURES[name]

    def error(reason: str) -> CypherSyntaxError:
        return CypherSyntaxError.at(text, tokens[at].start, reason)

    if tokens[at].key == "(":
        if tokens[at + 1].key != ")":
            raise error(f"{name}() takes no arguments.")
        at += 2
    yields: list[tuple[str, str]] = []
    if tokens[at].key == "YIELD" and tokens[at + 1].key == "*":
        at += 2
    while tokens[at].key == ("," if yields else "YIELD"):
        at += 1
        if not tokens[at].is_name or (column := tokens[at].value) not in columns:
            raise error(f"{name}() yields only {', '.join(columns)}.")
        at += 2 * (tokens[at + 1].key == "AS" and tokens[at + 2].is_name)
        yields.append((column, tokens[at].value))
        at += 1
    is_whole_query = start == 0 and tokens[at].kind == "end"
    if not (yields or is_whole_query):
        raise error(f"Inside a longer query, name the columns: YIELD {', '.join(columns)}.")
    return ProcedureCall(
        name, tuple(yields or zip(columns, columns, strict=True)), at, is_whole_query
    )
