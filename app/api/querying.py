"""Running a user's own Cypher, under `Limits`, and the types that come back."""

from __future__ import annotations

import warnings
from collections.abc import Mapping
from typing import TYPE_CHECKING

from sensegraph.base.lazy import lazy_imports
from sensegraph.graph.console.query_limits import Limits
from sensegraph.graph.console.results import Node, Path, QueryResult, Relationship, TruncatedWarning
from sensegraph.graph.console.tokens import CypherSyntaxError
from sensegraph.graph.store import Store

with lazy_imports(globals()):
    from sensegraph.graph.console import pool

if TYPE_CHECKING:
    from pandas import DataFrame

__all__ = [
    "CypherSyntaxError",
    "Limits",
    "Node",
    "Path",
    "QueryResult",
    "Relationship",
    "TruncatedWarning",
    "UserQueries",
]


class UserQueries:
    """Runs read-only queries on one store."""

    def __init__(self, store: Store) -> None:
        self._console = pool.Console(store)

    def result(
        self, text: str, parameters: Mapping[str, object] | None, limits: Limits | None
    ) -> QueryResult:
        """Return the result of a query, by default under the default limits."""
        return self._console.run(text, {} if parameters is None else parameters, limits or Limits())

    def frame(self, text: str, parameters: Mapping[str, object]) -> DataFrame:
        """Return the result as a data frame, and warn if rows were left out."""
        result = self.result(text, parameters, None)
        if result.notice:
            # With no registry, Python's default filter shows it every time, not once a line.
            warnings.warn_explicit(result.notice, TruncatedWarning, "<cypher>", 1, registry=None)
        return result.to_frame()

    def close(self) -> None:
        self._console.close()
