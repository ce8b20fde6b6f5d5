"""Cypher's tokens, read as Neo4j reads them, and errors that point at one."""

import re
from typing import NamedTuple, Self

from sensegraph import limits
from sensegraph.base.errors import QueryError


class CypherSyntaxError(QueryError):
    """A query is malformed or refused at one place. `line` and `column` count from 1."""

    def __init__(self, reason: str, line: int, column: int) -> None:
        super().__init__(reason, line, column)
        self.reason, self.line, self.column = reason, line, column

    def __str__(self) -> str:
        return f"At line {self.line}, column {self.column}: {self.reason}"

    @classmethod
    def at(cls, text: str, offset: int, reason: str) -> Self:
        lines = re.split(r"\r\n?|\n", text[:offset])
        return cls(reason, len(lines), len(lines[-1]) + 1)


class CypherToken(NamedTuple):
    kind: str
    """`word`, `quoted` (a name in backticks), `string`, `number`, `parameter`, `sign` or `end`."""
    value: str
    """The token's text, without quotes and escapes."""
    start: int
    end: int

    @property
    def key(self) -> str:
        """What to compare with a keyword or a sign. Empty for a token that can be neither."""
        return self.value.upper() if self.kind in ("word", "sign") else ""

    @property
    def is_name(self) -> bool:
        return self.kind in ("word", "quoted")


_BACKTICKED = r"`(?:[^`]|``)*+`"
_TOKEN = re.compile(
    rf"""
      (?P<space>    [\s\ufeff]+ | //[^\r\n]* | /\*.*?\*/ )
    | (?P<string>   '(?:[^'\\]|\\.)*+' | "(?:[^"\\]|\\.)*+" )
    | (?P<quoted>   {_BACKTICKED} )
    | (?P<number>   (?:[0-9][0-9_]*(?:\.[0-9]+)? | \.[0-9]+) (?:[eE][+-]?[0-9]+)? \w* )
    | (?P<word>     \w+ )
    | (?P<parameter> \$(?:\w+|{_BACKTICKED}) )
    | (?P<unclosed> ['"`] | /\* )
    | (?P<sign>     \.\. | <> | != | <= | >= | =~ | \|\| | :: | [-+*/%^=<>()\[\]{{}},.:;|&!$] )
    """,
    re.VERBOSE | re.DOTALL,
)
_ESCAPE = re.compile(r"\\(?:u([0-9a-fA-F]{4})|(.))", re.DOTALL)
_ESCAPED = {"t": "\t", "b": "\b", "n": "\n", "r": "\r", "f": "\f", **{c: c for c in "'\"\\"}}


def tokenize(text: str) -> list[CypherToken]:
    """Return the tokens of a query without its comments. The last is of kind `end`."""
    if len(text) > limits.LONGEST_QUERY:
        raise QueryError(
            f"The query has {len(text):,} characters, and the most is {limits.LONGEST_QUERY:,}. "
            "Pass long lists as parameters."
        )
    _check_characters(text)
    tokens, at = [], 0
    while at < len(text):
        match = _TOKEN.match(text, at)
        if match is None:
            hint = " Use straight quotes." if text[at] in "‘’“”" else ""
            raise CypherSyntaxError.at(text, at, f"Cypher has no use for {text[at]!r} here.{hint}")
        if match.lastgroup == "unclosed":
            raise CypherSyntaxError.at(text, at, f"This {match[0]} is never closed.")
        if (kind := str(match.lastgroup)) != "space":
            tokens.append(CypherToken(kind, _value(kind, match[0]), at, match.end()))
        at = match.end()
    return [*tokens, CypherToken("end", "", len(text.rstrip()), len(text))]


def _check_characters(text: str) -> None:
    if broken := re.search("[\0\ud800-\udfff]", text):
        raise CypherSyntaxError.at(text, broken.start(), "This is not text. Save it as UTF-8.")
    # Neo4j replaces \uXXXX before it looks for the end of a string or comment.
    for escape in _ESCAPE.finditer(text):
        if escape[1] and (character := chr(int(escape[1], 16))) in "'\"`\\*/\r\n":
            reason = f"{escape[0]} could end a string or comment. Write {character!r} plainly."
            raise CypherSyntaxError.at(text, escape.start(), reason)


def _value(kind: str, written: str) -> str:
    if kind == "parameter":
        return _value("quoted", written[1:]) if written[1] == "`" else written[1:]
    if kind not in ("string", "quoted"):
        return written
    inner = written[1:-1].replace("``", "`") if kind == "quoted" else written[1:-1]
    plain = _ESCAPED if kind == "string" else {}
    value = _ESCAPE.sub(lambda e: chr(int(e[1], 16)) if e[1] else plain.get(e[2], e[0]), inner)
    return value.encode("utf-16", "surrogatepass").decode("utf-16", "replace")  # joins pairs
