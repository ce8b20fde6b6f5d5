"""The API for ad-hoc Cypher."""

import warnings
from collections.abc import Mapping
from functools import cached_property
from threading import Lock
from typing import TYPE_CHECKING

from sensegraph.api.core import Core
from sensegraph.graph.console.limits import Limits
from sensegraph.graph.console.overview import NodeLabel, RelationshipType, Schema, read_schema
from sensegraph.graph.console.results import Node, Path, QueryResult, Relationship, TruncatedWarning
from sensegraph.graph.console.tokens import CypherSyntaxError
from sensegraph.graph.store import Store
from sensegraph.semantics.browsing.gallery import Example, gallery

if TYPE_CHECKING:
    import pandas as pd

    from sensegraph.graph.console.pool import Console

__all__ = [
    "CypherSyntaxError",
    "Example",
    "Limits",
    "Node",
    "NodeLabel",
    "Path",
    "QueryResult",
    "Querying",
    "Relationship",
    "RelationshipType",
    "Schema",
    "TruncatedWarning",
]


class Querying(Core):
    def __init__(self, store: Store) -> None:
        super().__init__(store)
        self._console: Console | None = None
        self._console_lock = Lock()

    def cypher(self, query: str, /, **parameters: object) -> "pd.DataFrame":
        """Run a read-only query under the default `Limits`.

        If rows are left out, this warns with `TruncatedWarning` and sets `attrs["truncated"]`.
        """
        result = self.query(query, parameters)
        if result.notice:
            # With no registry, Python's default filter shows it every time, not once a line.
            warnings.warn_explicit(result.notice, TruncatedWarning, "<cypher>", 1, registry=None)
        return result.to_frame()

    def query(
        self,
        text: str,
        parameters: Mapping[str, object] | None = None,
        *,
        limits: Limits | None = None,
    ) -> QueryResult:
        """Run a read-only query. Raises `QueryError` if it is refused, fails or passes a limit."""
        from sensegraph.graph.console.pool import Console

        with self._console_lock:
            self._console = self._console or Console(self._store)
        return self._console.run(text, {} if parameters is None else parameters, limits or Limits())

    def gallery(self) -> list[Example]:
        """Queries to start from, each measure's among them."""
        return gallery(self._store, self._terms)

    def schema(self) -> Schema:
        """The labels with their properties, and the relationship types with their ends."""
        return self._schema

    def _release(self) -> None:
        if self._console:
            self._console.close()
        super()._release()

    @cached_property
    def _schema(self) -> Schema:
        return read_schema(self._store)
