"""The functions that the embedded store answers, each with Neo4j's meaning."""

import math
import unicodedata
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
from sensegraph.graph.console.kglite_rewriter.writing import Writer, is_a, string

NAN = "toFloat('NaN')"
_DECIMAL = r"[+-]?([0-9]+[.]?[0-9]*|[.][0-9]+)([eE][+-]?[0-9]+)?"
_ROUNDING = {
    "UP": "sign({0}) * ceil(abs({0}))",
    "DOWN": "sign({0}) * floor(abs({0}))",
    "CEILING": "ceil({0})",
    "FLOOR": "floor({0})",
    "HALF_UP": "round({0})",
    "HALF_DOWN": "sign({0}) * ceil(abs({0}) - 0.5)",
    "HALF_EVEN": "CASE WHEN {0} - floor({0}) = 0.5 THEN 2 * round({0} / 2) ELSE round({0}) END",
}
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


def _round(writer: Writer, x: Value, places: Value | None = None, mode: Value | None = None) -> str:
    """Write `round`. With no mode, halves go up for a whole number, and else away from zero."""
    whole = f"floor({x}) + CASE WHEN {x} - floor({x}) >= 0.5 THEN 1.0 ELSE 0.0 END"
    if places is None:
        return whole
    if mode and mode.known not in _ROUNDING:
        raise Refusal(mode.at, f"Write the mode of rounding as one of {', '.join(_ROUNDING)}.")
    shifted = Value(f"toFloat(toString({x}) + 'e' + toString({places}))", FLOAT)
    rounded = writer.let(shifted, _ROUNDING[str(mode.known) if mode else "HALF_UP"].format)
    back = f"coalesce(toFloat(toString({rounded}) + 'e-' + toString({places})) + 0.0, toFloat({x}))"
    plain = "" if mode else f"WHEN {places} = 0 THEN {whole} "
    return f"CASE {plain}WHEN {places} >= 0 THEN {back} END"


def _reverse(writer: Writer, x: Value) -> str:
    """Write `reverse`, although kglite reads a string that opens with a bracket as a list."""
    text = f"left(reverse('x' + {x}), size({x}))"
    return f"CASE WHEN {is_a(x, STRING)} THEN {text} ELSE reverse({x}) END"


def _split(writer: Writer, x: Value, separator: Value) -> str:
    """Write `split` without a check of every piece, which would treble the time."""
    if separator.kind.may_be(LIST):  # each separator is turned into the first
        text, each = writer.fresh(STRING), writer.fresh(STRING)
        refusal = unsupported(separator.at, "several separators that are not single characters")
        single = f"size({separator}) > 0 AND all({each} IN {separator} WHERE size({each}) = 1)"
        signs = writer.provided(writer.expect(separator, LIST), lambda _: single, refusal)
        step = f"replace({text}, {each}, {separator}[0])"
        unified = Value(f"reduce({text} = {x}, {each} IN {signs} | {step})", STRING, x.at)
        first = Value(f"{separator}[0]", STRING)
        return writer.let(unified, lambda whole: _split(writer, whole, first))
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

    def write(writer: Writer, x: Value, characters: Value | None = None) -> str:
        if characters:
            at, kept = writer.fresh(INTEGER), writer.fresh(LIST)
            other = f"NOT {characters} CONTAINS substring({x}, {at}, 1)"
            first = "0" if name == "rtrim" else f"{kept}[0]"
            end = f"size({x})" if name == "ltrim" else f"last({kept}) + 1"
            cut = f"substring({x}, {first}, {end} - {first})"
            cut = f"CASE WHEN size({kept}) = 0 THEN '' ELSE {cut} END"
            places = f"[{at} IN range(0, size({x}) - 1) WHERE {other} | {at}]"
            given = f"{x} IS NOT NULL AND {characters} IS NOT NULL"
            return f"CASE WHEN {given} THEN head([{kept} IN [{places}] | {cut}]) END"
        refusal = unsupported(x.at, "trimming a no-break space", "Replace it first")
        spaces = "[\x85\xa0\u2007\u202f\x1c-\x1f]"
        plain = f"NOT {x} =~ '(?s)[[:space:]]*{spaces}.*|.*{spaces}[[:space:]]*'"
        return f"{name}({writer.provided(x, lambda _: plain, refusal)})"

    return Function((STRING, STRING), STRING, write, optional=1)


def _normalize(writer: Writer, x: Value, form: Value) -> str:
    """Write `normalize`, which kglite lacks, for given text and for text that it cannot change."""
    if form.known not in ("NFC", "NFD", "NFKC", "NFKD"):
        raise Refusal(form.at, "The normal forms are NFC, NFD, NFKC and NFKD.")
    if isinstance(x.known, str):
        return string(unicodedata.normalize(form.known, x.known))
    stable = "[[:ascii:]\xc0-\xff]*" if form.known.endswith("C") else "[[:ascii:]]*"
    refusal = unsupported(x.at, "normalizing this text")
    return writer.provided(x, lambda _: f"{x} =~ '{stable}'", refusal).text


def _to_boolean(writer: Writer, x: Value) -> str:
    other = f"toBoolean(trim(toString({x})))"
    return f"CASE WHEN {is_a(x, INTEGER)} THEN {x} <> 0 ELSE {other} END"


def _or_null(name: str) -> Function:
    """Return the conversion that gives null for a kind of value that `name` refuses."""
    strict = FUNCTIONS[name]

    def write(writer: Writer, x: Value) -> str:
        converted = call(writer, name.lower(), [x._replace(kind=x.kind & strict.takes[0])], x.at)
        return f"CASE WHEN {is_a(x, strict.takes[0])} THEN {converted} END"

    return Function((ANY,), strict.gives, write)


def _of_each(name: str, gives: Kind) -> Function:
    """Return the conversion of each item of a list."""

    def write(writer: Writer, x: Value) -> str:
        item = writer.fresh(x.kind.item, x.at)
        return f"[{item} IN {x} | {call(writer, f'{name.lower()}ornull', [item], x.at)}]"

    return Function((LIST,), list_of(gives), write)


def _keys(writer: Writer, x: Value) -> str:
    return writer.own_keys(x) if writer.adds_keys(x) else f"keys({x})"


def _properties(writer: Writer, x: Value) -> str:
    return writer.all_properties(x, {}) if writer.adds_keys(x) else f"properties({x})"


def _is_empty(writer: Writer, x: Value) -> str:
    if x.kind.may_be(MAP) and not x.kind <= MAP:
        raise unsupported(x.at, "isEmpty() of what may or may not be a map")
    return f"size(keys({x})) = 0" if x.kind.may_be(MAP) else f"size({x}) = 0"


def _value_type(writer: Writer, x: Value) -> str:
    if x.kind.may_be(LIST) and (len(x.kind.item.names - {"LIST"}) > 1 or x.kind.item.may_be(LIST)):
        raise unsupported(x.at, "valueType() of a list that is nested or mixed", "Test with IS ::")
    return f"valueType({x})"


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
    "cot": Function((NUMBER,), FLOAT, "pow(tan({0}), -1)"),
    "haversin": Function((NUMBER,), FLOAT, "(1.0 - cos({0})) / 2"),
    "id": Function((NODE | RELATIONSHIP,), INTEGER, "toInteger(elementId({0}))"),
    "normalize": Function((STRING, STRING), STRING, _normalize),
    "valueType": Function((ANY,), STRING, _value_type),
    "atan2": Function((NUMBER, NUMBER), FLOAT),
    "e": Function((), FLOAT, str(math.e)),
    "elementId": Function((NODE | RELATIONSHIP,), STRING),
    "endNode": Function((RELATIONSHIP,), NODE, _end_node("endNode")),
    "head": Function((LIST,), lambda kind: kind.item),
    "isEmpty": Function((LIST | STRING | MAP,), BOOLEAN, _is_empty),
    "isNaN": Function((NUMBER,), BOOLEAN, "toString({0}) = 'NaN'"),
    "keys": Function((NODE | RELATIONSHIP | MAP,), list_of(STRING), _keys),
    "labels": Function((NODE,), list_of(STRING)),
    "last": Function((LIST,), lambda kind: kind.item),
    "left": Function((STRING, _COUNT), STRING),
    "length": Function((PATH,), INTEGER),
    "log": _logarithm("log"),
    "log10": _logarithm("log10"),
    "nodes": Function((PATH,), list_of(NODE)),
    "nullIf": Function((ANY, ANY), lambda kind: kind, _null_if),
    "pi": Function((), FLOAT),
    "properties": Function((NODE | RELATIONSHIP | MAP,), MAP, _properties),
    "rand": Function((), FLOAT),
    "randomUUID": Function((), STRING),
    "range": Function((INTEGER, INTEGER, INTEGER), list_of(INTEGER), optional=1),
    "relationships": Function((PATH,), list_of(RELATIONSHIP)),
    "replace": Function((STRING, STRING, STRING), STRING),
    "reverse": Function((LIST | STRING,), lambda kind: kind, _reverse),
    "right": Function((STRING, _COUNT), STRING),
    "round": Function((NUMBER, _COUNT, STRING), FLOAT, _round, optional=2),
    "sign": Function((NUMBER,), INTEGER),
    "size": Function((LIST | STRING,), INTEGER),
    "split": Function((STRING, STRING | LIST), list_of(STRING), _split),
    "sqrt": Function((NUMBER,), FLOAT, f"coalesce(sqrt({{0}}), {NAN} * {{0}})"),
    "startNode": Function((RELATIONSHIP,), NODE, _end_node("startNode")),
    "substring": Function((STRING, _COUNT, _COUNT), STRING, optional=1),
    "tail": Function((LIST,), lambda kind: kind),
    "timestamp": Function((), INTEGER, lambda writer: str(writer.milliseconds)),
    "toBoolean": Function((BOOLEAN | STRING | INTEGER,), BOOLEAN, _to_boolean),
    "toFloat": Function((NUMBER | STRING,), FLOAT, _to_float),
    "toInteger": Function((NUMBER | STRING | BOOLEAN,), INTEGER, _to_integer),
    "toString": Function((NUMBER | STRING | BOOLEAN,), STRING, as_text),
    "type": Function((RELATIONSHIP,), STRING),
}
_CONVERSIONS = {"toBoolean": BOOLEAN, "toFloat": FLOAT, "toInteger": INTEGER, "toString": STRING}
FUNCTIONS |= {f"{name}OrNull": _or_null(name) for name in _CONVERSIONS}
FUNCTIONS |= {f"{name}List": _of_each(name, kind) for name, kind in _CONVERSIONS.items()}
FUNCTIONS |= dict.fromkeys(
    ("char_length", "character_length"), Function((STRING,), INTEGER, "size({0})")
)
_OTHER_NAMES = {"btrim": "trim", "lower": "tolower", "upper": "toupper"}
_MAKING_TEXT = ("left", "right", "substring", "replace", "reverse", "normalize", *_TRIMS)
_BY_LOWER_CASE = {name.lower(): function for name, function in FUNCTIONS.items()}


def call(writer: Writer, name: str, arguments: list[Value], at: int) -> Value:
    name = _OTHER_NAMES.get(name, name)
    if name == "coalesce" and arguments:
        return Value(
            f"coalesce({', '.join(map(str, arguments))})", either(a.kind for a in arguments)
        )
    if (function := _BY_LOWER_CASE.get(name)) is None:
        near = "".join(get_close_matches(name, FUNCTIONS, 1))
        hint = f"Did you mean {near}()?" if near else "docs/cypher.md lists those that it has."
        raise Refusal(at, f"The embedded store has no function {name}(). {hint}")
    most = len(function.takes)
    if not most - function.optional <= len(arguments) <= most:
        counts = " or ".join(map(str, range(most - function.optional, most + 1)))
        raise Refusal(at, f"{name}() takes {counts} argument(s), not {len(arguments)}.")
    arguments = [_argument(writer, *pair) for pair in zip(arguments, function.takes, strict=False)]
    if name in ("keys", "properties"):
        writer.reads_whole |= arguments[0].kind.may_be(NODE | RELATIONSHIP)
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
