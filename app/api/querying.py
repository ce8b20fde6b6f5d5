"""Running a user's own Cypher, under `Limits`, and the types that come back."""

from __future__ import annotations

import warnings
from collections.abc import Mapping
from typing import TYPE_CHECKING

from sensegraph.base.lazy import lazy_imports
from sensegraph.graph.console.query_limits import LimitError, Limits
from sensegraph.graph.console.results import (
    Node,
    Path,
    QueryResult,
    Relationship,
    SchemaHint,
    SchemaWarning,
    TruncatedWarning,
)
from sensegraph.graph.console.tokens import CypherSyntaxError, tokenize
from sensegraph.graph.store import Store

with lazy_imports(globals()):
    from sensegraph.graph.console import pool, schema_hints

if TYPE_CHECKING:
    from pandas import DataFrame

__all__ = [
    "CypherSyntaxError",
    "LimitError",
    "Limits",
    "Node",
    "Path",
    "QueryResult",
    "Relationship",
    "SchemaHint",
    "SchemaWarning",
    "TruncatedWarning",
    "UserQueries",
]


class UserQueries:
    """Runs read-only queries on one store."""

    def __init__(self, store: Store) -> None:
        self._console = pool.Console(store)
        self._checker = schema_hints.SchemaChecker(store)

    def result(
        self, text: str, parameters: Mapping[str, object] | None, limits: Limits | None
    ) -> QueryResult:
        """Return the result of a query, by default under the default limits."""
        return self._console.run(text, {} if parameters is None else parameters, limits or Limits())

    def frame(self, text: str, parameters: Mapping[str, object]) -> DataFrame:
        """Return the result as a data frame, and warn of unknown names and of rows left out."""
        result = self.result(text, parameters, None)
        # With no registry, Python's default filter shows a warning every time, not once a line.
        for hint in result.warnings:
            warnings.warn_explicit(str(hint), SchemaWarning, "<cypher>", hint.line, registry=None)
        if result.notice:
            warnings.warn_explicit(result.notice, TruncatedWarning, "<cypher>", 1, registry=None)
        return result.to_frame()

    def hints(self, text: str) -> tuple[SchemaHint, ...]:
        """Return the warnings that a query would get, without running it."""
        return self._checker.hints(text, tokenize(text))

    def close(self) -> None:
        self._console.close()
