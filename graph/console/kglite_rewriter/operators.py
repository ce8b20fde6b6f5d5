"""Cypher's operators, with Neo4j's meaning."""

import re

from sensegraph.graph.console.kglite_rewriter import hazards
from sensegraph.graph.console.kglite_rewriter.functions import NAN, as_text
from sensegraph.graph.console.kglite_rewriter.kinds import (
    BOOLEAN,
    ELEMENT,
    FLOAT,
    INTEGER,
    LIST,
    MAP,
    NULL,
    NUMBER,
    STRING,
    Kind,
    Value,
    either,
    list_of,
)
from sensegraph.graph.console.kglite_rewriter.tree import unsupported
from sensegraph.graph.console.kglite_rewriter.writing import Writer, is_a, string

# Java's classes hold ASCII alone; Rust's, which kglite uses, hold all of Unicode.
_ASCII_CLASSES = {"w": "[[:word:]]", "d": "[0-9]", "s": "[[:space:]]"}
_ASCII_CLASSES |= {"W": "[[:^word:]]", "D": "[^0-9]", "S": "[[:^space:]]"}
_READ_DIFFERENTLY = (
    r"[*+?}]\+|\[:|--|~~|\\[<>hHvV]|\\[pP]\{[^}]{3}|\(\?[a-z]*[Umx]|\(\?[a-tv-z]*i[a-tv-z]*[):].*"
    r"[^ -~]"
)
"""Possessives, named classes, set operations, line modes, and case-blind letters beyond ASCII."""


def arithmetic(writer: Writer, sign: str, a: Value, b: Value, at: int) -> Value:
    if sign == "||":
        kind = LIST if (a.kind | b.kind).may_be(LIST) else STRING
        return _sum(writer, writer.expect(a, kind), writer.expect(b, kind), at)
    if sign == "+":
        return _sum(writer, a, b, at)
    a, b = writer.expect(a, NUMBER), writer.expect(b, NUMBER)
    if sign == "^":
        return Value(f"pow({a}, {b})", FLOAT)
    kind = _number(a.kind, b.kind)
    if sign in "-*" or kind <= INTEGER or b.known:
        return Value(f"({a} {sign} {b})", kind)
    by_zero = "{} * pow({}, -1)" if sign == "/" else NAN + " * {} * {}"  # kglite gives null
    text = writer.let(
        a, lambda x: writer.let(b, lambda y: f"coalesce({x} {sign} {y}, {by_zero.format(x, y)})")
    )
    return Value(text, kind)


def _number(a: Kind, b: Kind) -> Kind:
    if not (a.may_be(NUMBER) and b.may_be(NUMBER)):
        return NULL
    return (a & b & INTEGER) | ((a | b) & FLOAT)


def _sum(writer: Writer, a: Value, b: Value, at: int) -> Value:
    if (a.kind | b.kind).may_be(LIST):
        if not (a.kind <= LIST or b.kind <= LIST):
            raise unsupported(at, "adding values that may or may not be lists")
        items = [k.item | Kind(k.names - LIST.names, k.inner) for k in (a.kind, b.kind)]
        joined = "CASE WHEN {0} IS NULL OR {1} IS NULL THEN null ELSE {0} + {1} END"
        text = writer.let(a, lambda x: writer.let(b, lambda y: joined.format(x, y)))
        return Value(text, list_of(either(items)))
    a, b = writer.expect(a, NUMBER | STRING), writer.expect(b, NUMBER | STRING)
    kind = _number(a.kind, b.kind) | ((a.kind | b.kind) & STRING)
    if not (kind.may_be(STRING) and (a.kind | b.kind).may_be(FLOAT)):
        return hazards.assembled(writer, Value(f"({a} + {b})", kind, at))

    def added(x: Value, y: Value) -> str:
        joined = f"{as_text(writer, x)} + {as_text(writer, y)}"
        return f"CASE WHEN {is_a(x, STRING)} OR {is_a(y, STRING)} THEN {joined} ELSE {x} + {y} END"

    text = writer.let(a, lambda x: writer.let(b, lambda y: added(x, y)))
    return hazards.assembled(writer, Value(text, kind, at))


def comparison(writer: Writer, sign: str, a: Value, b: Value, at: int) -> Value:
    if (
        sign not in ("=", "<>")
        and a.kind.may_hold(MAP | ELEMENT)
        and b.kind.may_hold(MAP | ELEMENT)
    ):
        raise unsupported(at, f"{sign} between nodes or maps", "Compare their ids or properties")
    a, b = hazards.comparable(writer, a, b)
    return Value(f"({a} {sign} {b})", BOOLEAN)


def predicate(writer: Writer, sign: str, a: Value, b: Value) -> Value:
    if sign == "IN":
        a, b = hazards.comparable(writer, a, writer.expect(b, LIST))
    elif sign == "=~":
        a, minds_lines = writer.expect(a, STRING), re.search("[.$]", str(b.known or "."))
        a = hazards.matchable(writer, a) if minds_lines else a
        b = _regex(writer, writer.expect(b, STRING))
    return Value(f"({a} {sign} {b})", BOOLEAN)


def _regex(writer: Writer, pattern: Value) -> Value:
    refusal = unsupported(pattern.at, "a feature of this regular expression", "Simplify it")
    if not isinstance(pattern.known, str):
        risky = string(rf"(?s).*({_READ_DIFFERENTLY}|\\[wdsWDS]).*")
        return writer.provided(pattern, lambda x: f"NOT {x} =~ {risky}", refusal)
    if re.search(_READ_DIFFERENTLY, re.sub(r"\\[^a-zA-Z<>]", "_", pattern.known)):
        raise refusal
    plain = re.sub(r"\\(.)", lambda escape: _ASCII_CLASSES.get(escape[1], escape[0]), pattern.known)
    return Value(string(plain), STRING)
