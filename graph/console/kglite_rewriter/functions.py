"""The functions that the embedded store answers, each with Neo4j's meaning."""

import math
from collections.abc import Callable
from difflib import get_close_matches
from typing import NamedTuple

from sensegraph.graph.console.kglite_rewriter import hazards
from sensegraph.graph.console.kglite_rewriter.kinds import (
    ANY,
    BOOLEAN,
    FLOAT,
    INTEGER,
    LIST,
    MAP,
    NODE,
    NUMBER,
    PATH,
    RELATIONSHIP,
    STRING,
    Kind,
    Value,
    either,
    list_of,
    record,
)
from sensegraph.graph.console.kglite_rewriter.tree import Refusal, unsupported
from sensegraph.graph.console.kglite_rewriter.writing import Writer, is_a

NAN = "toFloat('NaN')"
_DECIMAL = r"[+-]?([0-9]+[.]?[0-9]*|[.][0-9]+)([eE][+-]?[0-9]+)?"
_COUNT = Kind(frozenset(INTEGER.names))
"""An integer that may not be negative; told from `INTEGER` by identity."""


class Function(NamedTuple):
    takes: tuple[Kind, ...]
    gives: Kind | Callable[[Kind], Kind]
    """Its kind, or how that follows from the first argument's."""
    template: str | Callable[..., str] = ""
    """What to write, over the arguments, where kglite's function of this name would differ."""
    optional: int = 0


def as_text(writer: Writer, x: Value) -> str:
    if not x.kind.may_be(FLOAT):
        return f"toString({x})"
    what = "writing a very large or very small float as text"  # Java turns to an exponent
    failure = writer.failure(unsupported(x.at, what, "Round it first"))
    plain = f"{x} = 0 OR (abs({x}) >= 0.001 AND abs({x}) < 10000000)"
    return f"CASE WHEN NOT {is_a(x, FLOAT)} OR {plain} THEN toString({x}) ELSE {failure} END"


def _to_float(writer: Writer, x: Value) -> str:
    """Write `toFloat` as Java has it, which reads `3d` but not `infinity` or `nan`."""
    if not x.kind.may_be(STRING):
        return f"toFloat({x})"
    return (
        f"CASE WHEN NOT {is_a(x, STRING)} THEN toFloat({x}) "
        f"WHEN trim({x}) =~ '{_DECIMAL}|[+-]?(NaN|Infinity)' THEN toFloat(trim({x})) "
        f"WHEN trim({x}) =~ '{_DECIMAL}[fFdD]' THEN toFloat(left(trim({x}), size(trim({x})) - 1)) "
        "END"
    )


def _to_integer(writer: Writer, x: Value) -> str:
    failure = writer.failure(unsupported(x.at, "toInteger() of a float that no integer matches"))
    return f"coalesce(toInteger({x}), CASE WHEN {is_a(x, FLOAT)} THEN {failure} END)"


def _round(writer: Writer, x: Value, places: Value | None = None) -> str:
    """Write `round`: halves go up for a whole number, and otherwise away from zero."""
    whole = f"floor({x}) + CASE WHEN {x} - floor({x}) >= 0.5 THEN 1.0 ELSE 0.0 END"
    if places is None:
        return whole
    shifted = f"toFloat(toString({x}) + 'e' + toString({places}))"
    return (
        f"CASE WHEN {places} = 0 THEN {whole} WHEN {places} > 0 THEN coalesce("
        f"toFloat(toString(round({shifted})) + 'e-' + toString({places})) + 0.0, toFloat({x})) END"
    )


def _reverse(writer: Writer, x: Value) -> str:
    """Write `reverse`, although kglite reads a string that opens with a bracket as a list."""
    text = f"left(reverse('x' + {x}), size({x}))"
    return f"CASE WHEN {is_a(x, STRING)} THEN {text} ELSE reverse({x}) END"


def _split(writer: Writer, x: Value, separator: Value) -> str:
    """Write `split` without a check of every piece, which would treble the time."""
    pieces = Value(f"split({x}, {separator})", list_of(STRING), x.at)
    checked = hazards.assembled(writer, pieces)
    return f"""CASE WHEN {x} CONTAINS '["' THEN {checked} ELSE {pieces} END"""


def _null_if(writer: Writer, x: Value, y: Value) -> str:
    a, b = hazards.comparable(writer, x, y)
    return f"CASE WHEN {a} = {b} THEN null ELSE {x} END"


def _end_node(name: str) -> Callable[[Writer, Value], str]:
    """Return a writer of `startNode` or `endNode`. kglite's own would give only the node's id."""
    return lambda writer, link: writer.rematched(Value(f"{name}({link})", NODE))


def _trim(name: str) -> Function:
    """Return a trimming function. Java and Rust disagree on which characters are white space."""

    def write(writer: Writer, x: Value) -> str:
        refusal = unsupported(x.at, "trimming a no-break space", "Replace it first")
        spaces = "[\x85\xa0\u2007\u202f\x1c-\x1f]"
        kept = f"NOT {x} =~ '(?s)[[:space:]]*{spaces}.*|.*{spaces}[[:space:]]*'"
        return f"{name}({writer.provided(x, lambda _: kept, refusal)})"

    return Function((STRING,), STRING, write)


def _logarithm(name: str) -> Function:
    at_most_zero = f"CASE WHEN {{0}} = 0 THEN toFloat('-inf') ELSE {NAN} * {{0}} END"
    return Function((NUMBER,), FLOAT, f"coalesce({name}({{0}}), {at_most_zero})")


_TRIMS = ("trim", "ltrim", "rtrim")
_REAL = ("ceil", "floor", "exp", "sin", "cos", "tan", "asin", "acos", "atan", "degrees", "radians")
FUNCTIONS = {
    **dict.fromkeys(_REAL, Function((NUMBER,), FLOAT)),
    **dict.fromkeys(("toLower", "toUpper"), Function((STRING,), STRING)),
    **{name: _trim(name) for name in _TRIMS},
    "abs": Function((NUMBER,), lambda kind: kind),
    "atan2": Function((NUMBER, NUMBER), FLOAT),
    "e": Function((), FLOAT, str(math.e)),
    "elementId": Function((NODE | RELATIONSHIP,), STRING),
    "endNode": Function((RELATIONSHIP,), NODE, _end_node("endNode")),
    "head": Function((LIST,), lambda kind: kind.item),
    "isEmpty": Function((LIST | STRING,), BOOLEAN, "size({0}) = 0"),
    "isNaN": Function((NUMBER,), BOOLEAN, "toString({0}) = 'NaN'"),
    "keys": Function((NODE | RELATIONSHIP | MAP,), list_of(STRING)),
    "labels": Function((NODE,), list_of(STRING)),
    "last": Function((LIST,), lambda kind: kind.item),
    "left": Function((STRING, _COUNT), STRING),
    "length": Function((PATH,), INTEGER),
    "log": _logarithm("log"),
    "log10": _logarithm("log10"),
    "nodes": Function((PATH,), list_of(NODE)),
    "nullIf": Function((ANY, ANY), lambda kind: kind, _null_if),
    "pi": Function((), FLOAT),
    "properties": Function((NODE | RELATIONSHIP | MAP,), MAP),
    "rand": Function((), FLOAT),
    "randomUUID": Function((), STRING),
    "range": Function((INTEGER, INTEGER, INTEGER), list_of(INTEGER), optional=1),
    "relationships": Function((PATH,), list_of(RELATIONSHIP)),
    "replace": Function((STRING, STRING, STRING), STRING),
    "reverse": Function((LIST | STRING,), lambda kind: kind, _reverse),
    "right": Function((STRING, _COUNT), STRING),
    "round": Function((NUMBER, _COUNT), FLOAT, _round, optional=1),
    "sign": Function((NUMBER,), INTEGER),
    "size": Function((LIST | STRING,), INTEGER),
    "split": Function((STRING, STRING), list_of(STRING), _split),
    "sqrt": Function((NUMBER,), FLOAT, f"coalesce(sqrt({{0}}), {NAN} * {{0}})"),
    "startNode": Function((RELATIONSHIP,), NODE, _end_node("startNode")),
    "substring": Function((STRING, _COUNT, _COUNT), STRING, optional=1),
    "tail": Function((LIST,), lambda kind: kind),
    "toBoolean": Function((BOOLEAN | STRING,), BOOLEAN, "toBoolean(trim(toString({0})))"),
    "toFloat": Function((NUMBER | STRING,), FLOAT, _to_float),
    "toInteger": Function((NUMBER | STRING | BOOLEAN,), INTEGER, _to_integer),
    "toString": Function((NUMBER | STRING | BOOLEAN,), STRING, as_text),
    "type": Function((RELATIONSHIP,), STRING),
}
_MAKING_TEXT = ("left", "right", "substring", "replace", "reverse", *_TRIMS)
_BY_LOWER_CASE = {name.lower(): function for name, function in FUNCTIONS.items()}


def call(writer: Writer, name: str, arguments: list[Value], at: int) -> Value:
    if name == "coalesce" and arguments:
        return Value(
            f"coalesce({', '.join(map(str, arguments))})", either(a.kind for a in arguments)
        )
    if (function := _BY_LOWER_CASE.get(name)) is None:
        near = "elementId" if name == "id" else "".join(get_close_matches(name, FUNCTIONS, 1))
        hint = f"Did you mean {near}()?" if near else "docs/cypher.md lists those that it has."
        raise Refusal(at, f"The embedded store has no function {name}(). {hint}")
    most = len(function.takes)
    if not most - function.optional <= len(arguments) <= most:
        counts = f"{most - 1} or {most}" if function.optional else most
        raise Refusal(at, f"{name}() takes {counts} argument(s), not {len(arguments)}.")
    arguments = [_argument(writer, *pair) for pair in zip(arguments, function.takes, strict=False)]
    if name in ("keys", "properties"):
        writer.check_whole_read(arguments[0])
    kind = function.gives
    if not isinstance(kind, Kind):
        kind = kind(arguments[0].kind)
    elif name == "properties":
        kind = arguments[0].kind if arguments[0].kind <= MAP else record(MAP, writer.stored)
    template = function.template

    def bound(*names: Value) -> str:
        if len(names) < len(arguments):
            return writer.let(arguments[len(names)], lambda last: bound(*names, last))
        return template.format(*names) if isinstance(template, str) else template(writer, *names)

    text = f"({bound()})" if template else f"{name}({', '.join(map(str, arguments))})"
    value = Value(text, kind, at)
    return hazards.assembled(writer, value) if name in _MAKING_TEXT else value


def _argument(writer: Writer, value: Value, kind: Kind) -> Value:
    value = writer.expect(value, kind)
    if kind is not _COUNT or (isinstance(value.known, int) and value.known >= 0):
        return value
    return writer.provided(value, lambda x: f"{x} >= 0", Refusal(value.at, "This is negative."))
