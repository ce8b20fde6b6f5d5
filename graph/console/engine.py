"""What the console needs of a store."""

from abc import ABC, abstractmethod
from typing import Any, NamedTuple

from sensegraph.graph.console.limits import Limits
from sensegraph.graph.console.tokens import CypherToken
from sensegraph.graph.store import Store, UnavailableStore


class Request(NamedTuple):
    text: str
    parameters: dict[str, Any]
    limits: Limits
    ticket: str
    """Tells this query from all others on a server."""


class Answer(NamedTuple):
    columns: list[str]
    rows: list[list[Any]]
    """Up to one past the limit, which shows that there are more."""


class Engine(ABC):
    @abstractmethod
    def answer(self, request: Request, tokens: list[CypherToken]) -> Answer:
        """Run a query that has passed the guard. Called in a worker process."""

    @abstractmethod
    def remote_bytes(self, request: Request) -> int:
        """The memory that a running query holds outside its worker."""

    @abstractmethod
    def cancel(self, request: Request) -> None:
        """Stop whatever a query whose worker was killed still does elsewhere."""


def engine_for(store: Store) -> Engine:
    from sensegraph.graph.embedded import EmbeddedStore

    if isinstance(store, UnavailableStore):
        raise store.error
    if isinstance(store, EmbeddedStore):
        from sensegraph.graph.console.on_embedded import EmbeddedEngine

        return EmbeddedEngine(store)

    from sensegraph.graph.console.on_neo4j import Neo4jEngine
    from sensegraph.graph.neo4j.store import Neo4jStore

    assert isinstance(store, Neo4jStore)
    return Neo4jEngine(store)
