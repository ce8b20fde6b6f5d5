"""The first check on a query, the same for both stores: one statement, which only reads."""

from collections.abc import Collection

from sensegraph.base.errors import QueryError
from sensegraph.graph.console.procedures import PROCEDURES, dotted_name
from sensegraph.graph.console.tokens import CypherSyntaxError, CypherToken, tokenize
from sensegraph.graph.schema import STAMP

RESERVED = f"Names that start with {STAMP} are for the bookkeeping of loads, and cannot be used."

_FIRST_WORDS = ("MATCH", "OPTIONAL", "WITH", "UNWIND", "RETURN", "CALL")
_REFUSED = {
    **dict.fromkeys(
        ("CREATE", "INSERT", "MERGE", "SET", "REMOVE", "DELETE", "DETACH", "NODETACH", "FOREACH"),
        "changes the graph",
    ),
    "LOAD": "reads files and URLs",
    **dict.fromkeys(("USE", "SHOW", "TERMINATE"), "reaches beyond the lexicon"),
}
_BEFORE_NAME = {".", ":", "(", "[", ","}
_AFTER_NAME = {":", ".", ",", ")", "]", "}", "=", "<>", "<", ">", "<=", ">=", ";"}
"""A keyword that follows `_BEFORE_NAME` or precedes `_AFTER_NAME` is only a name."""
_BUILT_IN_NAMESPACES = {
    "date",
    "datetime",
    "duration",
    "localdatetime",
    "localtime",
    "point",
    "time",
}


def checked(text: str, parameters: Collection[str]) -> list[CypherToken]:
    """Return the query's tokens without a closing semicolon, or raise if it may not run."""
    tokens = tokenize(text)
    while len(tokens) > 1 and tokens[-2].key == ";":
        del tokens[-2]
    if len(tokens) == 1 + is_explained(tokens):
        raise QueryError("The query is empty. Try MATCH (s:Synset) RETURN s LIMIT 5.")
    for at, token in enumerate(tokens[:-1]):
        if reason := _objection(tokens, at):
            raise CypherSyntaxError.at(text, token.start, reason)
    for token in tokens:
        if token.kind == "parameter" and token.value not in parameters:
            reason = f"The parameter ${token.value} has no value. Give it one."
            raise CypherSyntaxError.at(text, token.start, reason)
    return tokens


def is_explained(tokens: list[CypherToken]) -> bool:
    """Whether the query asks for its plan instead of its rows."""
    return tokens[0].key == "EXPLAIN"


def calls_procedure(tokens: list[CypherToken], at: int) -> bool:
    """Whether the token at this position is a `CALL` that a procedure's name follows."""
    return tokens[at].key == "CALL" and tokens[at + 1].is_name and not _is_name(tokens, at)


def _is_name(tokens: list[CypherToken], at: int) -> bool:
    before, after = tokens[at - 1], tokens[at + 1]
    return before.key in _BEFORE_NAME or after.key in _AFTER_NAME or after.kind == "end"


def _objection(tokens: list[CypherToken], at: int) -> str | None:
    before, token = tokens[at - 1], tokens[at]
    if token.key in _REFUSED and not _is_name(tokens, at):
        hint = f" If it is a name of yours, write `{token.value}`." if at else ""
        return f"{token.key} {_REFUSED[token.key]}, and queries here are read-only.{hint}"
    if token.value.startswith(STAMP):
        return RESERVED
    if at == is_explained(tokens) and token.key not in _FIRST_WORDS:
        return (
            "Queries here are read-only, and start with MATCH, OPTIONAL MATCH, WITH, UNWIND, "
            f"RETURN, CALL or EXPLAIN, not {token.value!r}."
        )
    if token.key == ";":
        return "Several statements cannot run together. Run them one at a time."
    if calls_procedure(tokens, at) and dotted_name(tokens, at + 1)[0] not in PROCEDURES:
        allowed = ", ".join(f"{name}()" for name in PROCEDURES)
        return f"Queries here are read-only, so the only procedures are {allowed}."
    if token.is_name and before.key != "." and not calls_procedure(tokens, at - 1):
        name, end = dotted_name(tokens, at)
        is_plugin = "." in name and name.partition(".")[0].lower() not in _BUILT_IN_NAMESPACES
        if is_plugin and tokens[end].key == "(":
            return f"Queries here are read-only, so they use Cypher's own functions, not {name}()."
    return None
