"""Users' queries on the embedded store."""

from typing import Any, cast

import kglite

from sensegraph.graph.console.engine import Answer, Engine, Request
from sensegraph.graph.console.results import Node, Path, Relationship
from sensegraph.graph.console.tokens import CypherSyntaxError, Token
from sensegraph.graph.embedded import UNSOUND_PASSES, EmbeddedStore
from sensegraph.graph.errors import QueryError
from sensegraph.graph.store import cypher_file


class EmbeddedEngine(Engine):
    def __init__(self, store: EmbeddedStore) -> None:
        self._store = store

    def answer(self, request: Request, tokens: list[Token]) -> Answer:
        try:
            result = self._store.graph.cypher(
                request.text,
                params=request.parameters,
                row_limit=request.limits.rows + 1,
                timeout_ms=0,
                disabled_passes=UNSOUND_PASSES,
                hide_structural_keys=True,
            )
        except kglite.CypherSyntaxError as error:
            raise CypherSyntaxError(str(error), error.line or 1, error.col or 1) from None
        except kglite.KgError as error:
            raise QueryError(str(error)) from None
        view = cast(kglite.ResultView, result)
        rows = [[self._value(row[name]) for name in view.columns] for row in view.to_list()]
        return Answer(view.columns, rows)

    def remote_bytes(self, request: Request) -> int:
        return 0

    def cancel(self, request: Request) -> None:
        """It all ran in the worker."""

    def _value(self, value: Any) -> Any:
        """kglite gives nodes, relationships and paths as maps with certain keys."""
        match value:
            case list():
                return [self._value(item) for item in value]
            case {"id": int(), "labels": [label], "properties": {"title": _} as properties}:
                own = {k: v for k, v in properties.items() if k not in ("title", "type")}
                return Node(label, own["id"], own)
            case {
                "id": int(),
                "start": int(start),
                "end": int(end),
                "type": type_,
                "properties": _,
            }:
                return Relationship(type_, self._node(start), self._node(end))
            case {"nodes": [{"labels": _}, *_] as nodes, "relationships": list(steps)}:
                return Path(tuple(self._value(nodes)), tuple(self._value(steps)))
            case dict():
                return {key: self._value(item) for key, item in value.items()}
        return value

    def _node(self, element: int) -> Node:
        [row] = self._store.run(cypher_file("console/node"), element=str(element))
        return cast(Node, self._value(row["node"]))
