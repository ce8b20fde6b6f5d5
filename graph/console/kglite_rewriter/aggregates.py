"""Aggregating functions, which are computed in a `WITH` of their own before anything uses them."""

from sensegraph.graph.console.kglite_rewriter.hazards import groupable
from sensegraph.graph.console.kglite_rewriter.kinds import (
    FLOAT,
    INTEGER,
    MAP,
    NUMBER,
    Kind,
    Value,
    list_of,
)
from sensegraph.graph.console.kglite_rewriter.tree import Expression, Refusal, unsupported
from sensegraph.graph.console.kglite_rewriter.writing import Writer, is_a

AGGREGATES = {"count", "collect", "min", "max", "sum", "avg", "stdev", "stdevp"}
AGGREGATES |= {"percentilecont", "percentiledisc"}


def aggregates(part: object) -> bool:
    """Whether an expression holds an aggregating function."""
    if isinstance(part, Expression):
        return (part.form == "call" and part.parts[0] in AGGREGATES) or aggregates(part.parts)
    return isinstance(part, tuple) and any(map(aggregates, part))


class Grouping:
    """The items of one aggregating `WITH`."""

    def __init__(self, writer: Writer) -> None:
        self._writer = writer
        self.items: dict[str, Value] = {}

    @property
    def aggregates(self) -> bool:
        return any(text.partition("(")[0].replace("_", "") in AGGREGATES for text in self.items)

    def named(self, text: str, kind: Kind) -> Value:
        return self.items.setdefault(text, self._writer.fresh(kind))

    def key(self, value: Value) -> Value:
        checked = groupable(self._writer, value)
        if not value.kind.mixes_numbers:
            return self.named(checked.text, value.kind)
        self.named(self._whole_if_possible(checked), value.kind)
        seen = self.named(f"collect(DISTINCT {value})", list_of(value.kind))
        return Value(f"{seen}[0]", value.kind)

    def call(self, name: str, distinct: bool, arguments: list[Value], at: int) -> Value:
        if len(arguments) != (wanted := 1 + name.startswith("percentile")):
            raise Refusal(at, f"{name}() takes {wanted} argument(s), not {len(arguments)}.")
        value, prefix = arguments[0], "DISTINCT " * distinct
        value = groupable(self._writer, value) if distinct else value
        if distinct and value.kind.mixes_numbers:
            if name != "count":
                raise mixed_numbers(at)
            value = value._replace(text=self._whole_if_possible(value))
        if name == "count":
            counted = "*" if value.known and not distinct else f"{prefix}{value}"
            return self.named(f"count({counted})", INTEGER)
        if name == "collect":
            return self.named(f"collect({prefix}{value})", list_of(value.kind))
        if name in ("min", "max"):
            return self.named(f"{name}({prefix}{sortable(value)})", value.kind)
        value = self._writer.expect(value, NUMBER)
        if name == "sum":  # of nothing, it is the integer 0
            return self.named(f"sum({prefix}{value})", value.kind | INTEGER)
        if name == "avg":
            return self.named(f"avg({prefix}{value})", FLOAT)
        if name.startswith("percentile"):
            return self._percentile(name, f"{prefix}{value}", value.kind, arguments[1])
        spread, n = (self.named(f"{f}({prefix}{value})", FLOAT) for f in ("stdev", "count"))
        factor = "" if name == "stdev" else f" * sqrt(({n} - 1.0) / {n})"
        return Value(f"(CASE WHEN {n} = 1 THEN 0.0 WHEN {n} > 1 THEN {spread}{factor} END)", FLOAT)

    def _percentile(self, name: str, values: str, kind: Kind, share: Value) -> Value:
        if not (isinstance(share.known, int | float) and 0 <= share.known <= 1):
            raise Refusal(share.at, "A percentile is a number from 0 to 1, or a parameter.")
        found = self.named(f"percentile_{name[-4:]}({values}, {share})", FLOAT)
        if kind >= NUMBER:
            raise unsupported(share.at, "a percentile of integers and floats", "Apply toFloat()")
        if not kind.may_be(INTEGER):
            return found
        if name == "percentiledisc":
            return Value(f"toInteger({found})", INTEGER)
        # Where it falls on one of the values, Neo4j gives that value as it is.
        place = f"({share} * ({self.named(f'count({values})', INTEGER)} - 1))"
        text = f"(CASE WHEN {place} = floor({place}) THEN toInteger({found}) ELSE {found} END)"
        return Value(text, NUMBER)

    def _whole_if_possible(self, value: Value) -> str:
        """Return Cypher that turns 1.0 into 1, so that the two fall in one group."""
        if value.kind.item.mixes_numbers and not value.kind.fixed:
            raise mixed_numbers(value.at)
        whole = "CASE WHEN {1} AND {0} = toInteger({0}) THEN toInteger({0}) ELSE {0} END"
        return self._writer.let(value, lambda x: whole.format(x, is_a(x, FLOAT)))


def mixed_numbers(at: int) -> Refusal:
    what = "dropping repeats among values that mix integers and floats"
    return unsupported(at, what, "Apply toFloat() to them")


def sortable(value: Value) -> Value:
    if value.kind.may_hold(MAP):
        raise unsupported(value.at, "the order of maps", "Order by their values")
    return value
