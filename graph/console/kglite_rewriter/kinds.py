"""What an expression's value may be, as far as can be told before the query runs."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple


@dataclass(frozen=True)
class Kind:
    """The types that a value may have besides null, named as `valueType()` spells them."""

    names: frozenset[str] = frozenset()
    inner: "Kind | None" = None
    """The kind of a list's items or a map's values."""
    fixed: bool = False
    """Whether each place inside always holds the same kind of number, as in `[n.depth, n.ic]`."""

    def __or__(self, other: "Kind") -> "Kind":
        if self == other or not (self.names and other.names):
            return self if self.names else other
        both = self.inner and other.inner
        return Kind(
            self.names | other.names, self.item | other.item if both else self.inner or other.inner
        )

    def __and__(self, other: "Kind") -> "Kind":
        names = self.names & other.names
        return Kind(names, self.inner, self.fixed) if names & {"LIST", "MAP"} else Kind(names)

    def __le__(self, other: "Kind") -> bool:
        return self.names <= other.names

    def __str__(self) -> str:
        return " or ".join(sorted(self.names))

    @property
    def item(self) -> "Kind":
        return self.inner or NULL

    def may_be(self, other: "Kind") -> bool:
        return bool(self.names & other.names)

    def may_hold(self, other: "Kind") -> bool:
        """Whether the value, or anything nested in it, may be of this kind."""
        return self.may_be(other) or bool(self.inner and self.inner.may_hold(other))

    @property
    def mixes_numbers(self) -> bool:
        """Whether both 1 and 1.0 may occur, which Neo4j counts as one value and kglite as two."""
        return self >= NUMBER or bool(self.inner and not self.fixed and self.inner.mixes_numbers)


NULL = Kind()
BOOLEAN, INTEGER, FLOAT, STRING, LIST, MAP, NODE, RELATIONSHIP, PATH = (
    Kind(frozenset([name]))
    for name in "BOOLEAN INTEGER FLOAT STRING LIST MAP NODE RELATIONSHIP PATH".split()  # noqa: SIM905
)
NUMBER = INTEGER | FLOAT
ELEMENT = NODE | RELATIONSHIP | PATH
DRAWN = Kind(frozenset(["PART OF THE SCHEMA"]))
"""A node or relationship from `db.schema.visualization`, which is in no graph."""
ANY = BOOLEAN | NUMBER | STRING | LIST | MAP | ELEMENT


def either(kinds: Iterable[Kind]) -> Kind:
    total = NULL
    for kind in set(kinds):
        total |= kind
    return total


def list_of(item: Kind) -> Kind:
    return Kind(LIST.names, item)


def record(container: Kind, places: list[Kind]) -> Kind:
    """Return the kind of a list or map whose places have these kinds."""
    return Kind(container.names, either(places), not any(kind.mixes_numbers for kind in places))


def kind_of(value: object) -> Kind:
    if isinstance(value, list):
        return record(LIST, list(set(map(kind_of, value))))
    if isinstance(value, dict):
        return record(MAP, list(set(map(kind_of, value.values()))))
    return {bool: BOOLEAN, int: INTEGER, float: FLOAT, str: STRING}.get(type(value), NULL)


class Value(NamedTuple):
    """An expression as kglite gets it."""

    text: str
    kind: Kind
    at: int = 0
    known: object = None
    """The value of a literal or a parameter."""

    def __str__(self) -> str:
        return self.text

    @property
    def is_simple(self) -> bool:
        """Whether it is a name, a number or a property, which is cheap and cannot fail."""
        return bool(re.fullmatch(r"[$\w.`]+", self.text))

    @property
    def is_variable(self) -> bool:
        return self.text[0] == "v" and self.text[1:].isdigit()
