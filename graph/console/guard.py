"""The first check on a query, the same for both stores: one statement, which only reads."""

from collections.abc import Collection

from sensegraph.base.errors import QueryError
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
_BUILT_IN_NAMESPACES = {"date", "datetime", "duration", "localdatetime", "localtime", "time"}


def checked(text: str, parameters: Collection[str]) -> list[CypherToken]:
    """Return the query's tokens without a closing semicolon, or raise if it may not run."""
    tokens = tokenize(text)
    while len(tokens) > 1 and tokens[-2].key == ";":
        del tokens[-2]
    if len(tokens) == 1:
        raise QueryError("The query is empty. Try MATCH (s:Synset) RETURN s LIMIT 5.")
    for at, token in enumerate(tokens[:-1]):
        if reason := _objection(tokens, at):
            raise CypherSyntaxError.at(text, token.start, reason)
    for token in tokens:
        if token.kind == "parameter" and token.value not in parameters:
            reason = f"The parameter ${token.value} has no value. Give it one."
            raise CypherSyntaxError.at(text, token.start, reason)
    return tokens


def _objection(tokens: list[CypherToken], at: int) -> str | None:
    before, token, after = tokens[at - 1], tokens[at], tokens[at + 1]
    is_name = before.key in _BEFORE_NAME or after.key in _AFTER_NAME or after.kind == "end"
    if token.key in _REFUSED and not is_name:
        hint = f" If it is a name of yours, write `{token.value}`." if at else ""
        return f"{token.key} {_REFUSED[token.key]}, and queries here are read-only.{hint}"
    if token.value.startswith(STAMP):
        return RESERVED
    if at == 0 and token.key not in _FIRST_WORDS:
        return (
            "Queries here are read-only, and start with MATCH, OPTIONAL MATCH, WITH, UNWIND, "
            f"RETURN or CALL, not {token.value!r}."
        )
    if token.key == ";":
        return "Several statements cannot run together. Run them one at a time."
    if token.key == "CALL" and after.is_name and not is_name:
        return (
            "Queries here are read-only, so procedures cannot be called. "
            "The schema lists the labels, properties and relationship types."
        )
    name = _function(tokens, at) if token.is_name and before.key != "." else ""
    if "." in name and name.partition(".")[0].lower() not in _BUILT_IN_NAMESPACES:
        return f"Queries here are read-only, so they use Cypher's own functions, not {name}()."
    return None


def _function(tokens: list[CypherToken], at: int) -> str:
    """Return the dotted name that starts at this token if it is called, or else an empty text."""
    end = at
    while tokens[end + 1].key == "." and tokens[end + 2].is_name:
        end += 2
    called = tokens[end + 1].key == "("
    return "".join(token.value for token in tokens[at : end + 1]) if called else ""
