"""What a query gives back, in the same form from both stores."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from sensegraph.base.lazy import lazy_imports
from sensegraph.graph.console.query_limits import how_to_raise
from sensegraph.graph.store import Row

with lazy_imports(globals()):
    import pandas as pd


class TruncatedWarning(UserWarning):
    """A query has more rows than its limit lets through."""


@dataclass(frozen=True, slots=True)
class Node:
    label: str
    id: str
    properties: dict[str, Any] = field(default_factory=dict, hash=False, repr=False)

    def __getitem__(self, name: str) -> Any:
        return self.properties[name]

    def __str__(self) -> str:
        return f"({self.id})"


@dataclass(frozen=True, slots=True)
class Relationship:
    type: str
    start: Node
    end: Node

    def __str__(self) -> str:
        return f"{self.start}-[:{self.type}]->{self.end}"


@dataclass(frozen=True, slots=True)
class Path:
    nodes: tuple[Node, ...]
    relationships: tuple[Relationship, ...]

    def __str__(self) -> str:
        steps = [
            f"-[:{step.type}]->{node}" if step.end == node else f"<-[:{step.type}]-{node}"
            for step, node in zip(self.relationships, self.nodes[1:], strict=True)
        ]
        return "".join([str(self.nodes[0]), *steps])


@dataclass(frozen=True)
class QueryResult:
    columns: tuple[str, ...]
    rows: list[Row]
    truncated: bool
    """Whether the query has more rows than these."""
    seconds: float

    @cached_property
    def nodes(self) -> list[Node]:
        """The distinct nodes anywhere in the rows, including the ends of relationships."""
        return list(dict.fromkeys(x for x in _elements(self.rows) if isinstance(x, Node)))

    @cached_property
    def relationships(self) -> list[Relationship]:
        """The distinct relationships anywhere in the rows."""
        return list(dict.fromkeys(x for x in _elements(self.rows) if isinstance(x, Relationship)))

    @property
    def notice(self) -> str | None:
        """What to tell the user if rows were left out."""
        if not self.truncated:
            return None
        return (
            f"The result is cut short: these are only its first {len(self.rows):,} rows. "
            f"Narrow the query, or {how_to_raise('rows')}."
        )

    def records(self, *, brief: bool = False) -> list[Row]:
        """Return the rows as plain values. Nodes, relationships and paths become maps.

        Args:
            brief: Make them text instead, such as `(dog.n.01)-[:HYPERNYM]->(canine.n.02)`.
        """
        return [_plain(row, brief) for row in self.rows]

    def to_frame(self) -> pd.DataFrame:
        """Return the rows as a frame with `attrs["truncated"]`. Integers stay so beside nulls."""

        def column(name: str) -> pd.Series[Any]:
            values = [row[name] for row in self.rows]
            gapped = set(map(type, values)) == {int, type(None)}
            return pd.Series(values, dtype="Int64" if gapped else None)

        frame = pd.DataFrame({name: column(name) for name in self.columns})
        frame.attrs["truncated"] = self.truncated
        return frame


def _elements(value: object) -> Iterator[Node | Relationship]:
    match value:
        case Node():
            yield value
        case Relationship():
            yield from (value.start, value, value.end)
        case Path():
            yield from value.nodes
            yield from value.relationships
        case dict() | list():
            for item in value.values() if isinstance(value, dict) else value:
                yield from _elements(item)


def _plain(value: object, brief: bool) -> Any:
    match value:
        case Node() | Relationship() | Path() if brief:
            return str(value)
        case Node():
            return {"label": value.label, "id": value.id, "properties": value.properties}
        case Relationship():
            return {"type": value.type, "start": value.start.id, "end": value.end.id}
        case Path():
            return _plain({"nodes": value.nodes, "relationships": value.relationships}, brief)
        case dict():
            return {key: _plain(item, brief) for key, item in value.items()}
        case list() | tuple():
            return [_plain(item, brief) for item in value]
    return value
