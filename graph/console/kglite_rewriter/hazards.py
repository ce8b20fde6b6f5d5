"""Values that the two engines treat differently, refused when a query comes to one."""

from collections.abc import Callable

from sensegraph.graph.console.guard import RESERVED
from sensegraph.graph.console.kglite_rewriter.kinds import (
    FLOAT,
    INTEGER,
    LIST,
    MAP,
    STRING,
    Kind,
    Value,
)
from sensegraph.graph.console.kglite_rewriter.tree import Refusal, unsupported
from sensegraph.graph.console.kglite_rewriter.writing import Writer, is_a, looks_like_a_list, string
from sensegraph.graph.schema import STAMP

Test = Callable[[Value], str]
_EXACT = 2**53
"""Up to here every integer is also a float."""


def groupable(writer: Writer, value: Value) -> Value:
    """Return `value`, refused if it holds NaN: Neo4j groups each NaN apart, and kglite does not."""
    refusal = unsupported(value.at, "grouping NaN", "Filter it out with isNaN()")
    return _each(writer, value, FLOAT, lambda x: f"toString({x}) <> 'NaN'", refusal)


def comparable(writer: Writer, a: Value, b: Value) -> tuple[Value, Value]:
    """Return both values, refused where the two engines would compare them differently.

    Neo4j may round an integer to compare it with a float, and its nodes hold the stamp.
    """
    if writer.reads_whole and a.kind.may_hold(MAP) and b.kind.may_hold(MAP):
        raise unsupported(a.at, "comparing all of an element's properties", "Compare each one")
    return _exact(writer, a, b), _exact(writer, b, a)


def _exact(writer: Writer, value: Value, other: Value) -> Value:
    small = (isinstance(x.known, int | float) and abs(x.known) < _EXACT for x in (value, other))
    if any(small) or not other.kind.may_hold(FLOAT):
        return value
    what = "comparing an integer above 2^53 with a float"
    refusal = unsupported(value.at, what, "Apply toFloat() to it")
    return _each(writer, value, INTEGER, lambda x: f"abs(toFloat({x})) < {_EXACT}", refusal)


def assembled(writer: Writer, value: Value) -> Value:
    """Return computed text, refused if it looks like a list: kglite equates `["a"]` and `a`."""

    def plain(x: Value) -> str:
        return f"""NOT ({x} STARTS WITH '["' AND {x} ENDS WITH '"]')"""

    return _each(writer, value, STRING, plain, looks_like_a_list(value.at))


def property_name(writer: Writer, name: Value) -> Value:
    refusal = Refusal(name.at, RESERVED)
    return writer.provided(name, lambda x: f"NOT {x} STARTS WITH '{STAMP}'", refusal)


def matchable(writer: Writer, text: Value) -> Value:
    """Return text for `=~`, refused if it holds what Java's `.` and `$` take for a line's end."""
    breaks = string("(?s).*([\r\x85\u2028\u2029].*|\n)")
    what = "matching . or $ against text with this line break"
    refusal = unsupported(text.at, what, "Replace it first")
    return writer.provided(text, lambda x: f"NOT {x} =~ {breaks}", refusal)


def _each(writer: Writer, value: Value, kind: Kind, holds: Test, refusal: Refusal) -> Value:
    """Return `value`, with a check that `holds` is true of everything of this kind in it."""

    def throughout(x: Value) -> str:
        tests = {kind: holds(x)} if x.kind.may_be(kind) else {}
        if x.kind.item.may_hold(kind):
            item, key = writer.fresh(x.kind.item), writer.fresh(STRING)
            for container, items in ((LIST, x), (MAP, f"[{key} IN keys({x}) | ({x})[{key}]]")):
                if x.kind.may_be(container):
                    tests[container] = f"all({item} IN ({items}) WHERE {throughout(item)})"
        if len(x.kind.names) == 1:
            return f"coalesce({tests.popitem()[1]}, true)"
        cases = " ".join(f"WHEN {is_a(x, its)} THEN {test}" for its, test in tests.items())
        return f"CASE {cases} ELSE true END"

    return writer.provided(value, throughout, refusal) if value.kind.may_hold(kind) else value
