"""A parsed query. `at` is where a part starts in the user's text."""

from dataclasses import dataclass, field
from typing import Any


class Refusal(Exception):
    def __init__(self, at: int, reason: str) -> None:
        self.at, self.reason = at, reason


def unsupported(at: int, what: str, instead: str = "") -> Refusal:
    way_out = f"{instead}, or use Neo4j" if instead else "Rephrase the query, or use Neo4j"
    return Refusal(at, f"The embedded store cannot be relied on for {what}. {way_out}.")


@dataclass(frozen=True)
class Expression:
    """A parsed expression. Two are equal if they are written alike."""

    form: str
    parts: tuple[Any, ...]
    at: int = field(compare=False)


def constant(value: object, at: int) -> Expression:
    return Expression("constant", (value, type(value)), at)  # the type tells 1 from 1.0 and true


@dataclass(frozen=True)
class Element:
    """A node or a relationship in a pattern."""

    variable: str | None
    labels: tuple[tuple[str, ...], ...]
    """The element must have one label of each group."""
    properties: tuple[tuple[str, Expression], ...]
    where: Expression | None
    at: int = field(compare=False)
    arrow: tuple[str, str] | None = None
    """What stands left and right of a relationship's brackets."""
    hops: tuple[int, int | None] | None = None


@dataclass(frozen=True)
class Pattern:
    variable: str | None
    elements: tuple[Element, ...]
    shortest: str | None = None
    """`shortestPath` or `allShortestPaths`."""


@dataclass(frozen=True)
class Match:
    patterns: tuple[Pattern, ...]
    where: Expression | None
    optional: bool = False


@dataclass(frozen=True)
class Unwind:
    items: Expression
    variable: str


@dataclass(frozen=True)
class Projection:
    keyword: str
    """`WITH` or `RETURN`."""
    distinct: bool
    star: bool
    items: tuple[tuple[str, Expression], ...]
    order: tuple[tuple[Expression, bool], ...]
    """Each key, and whether it descends."""
    skip: Expression | None
    limit: Expression | None
    where: Expression | None
    at: int = field(compare=False)


@dataclass(frozen=True)
class Call:
    imports: tuple[str, ...] | None
    """None without brackets, when each branch's first `WITH` imports; `*` stands for all."""
    body: "Union"
    at: int = field(compare=False)


Clause = Match | Unwind | Projection | Call


@dataclass(frozen=True)
class Union:
    """One query, or several joined by `UNION`."""

    branches: tuple[tuple[Clause, ...], ...]
    keeps_repeats: bool
    at: int = field(compare=False)
