"""The interface by which the console runs a query on either store."""

from abc import ABC, abstractmethod
from typing import Any, NamedTuple

from sensegraph.graph.console.query_limits import Limits
from sensegraph.graph.console.tokens import CypherToken


class Request(NamedTuple):
    text: str
    parameters: dict[str, Any]
    limits: Limits
    ticket: str
    """Tells this query from all others on a server."""
    longest: int = 0
    """The caller's `limits.LONGEST_QUERY`, which a worker cannot see."""


PLAN_COLUMNS = ["operator", "details", "estimated_rows"]
"""The columns of the answer to `EXPLAIN`, whose rows are the plan's steps from first to last."""


class Answer(NamedTuple):
    columns: list[str]
    rows: list[list[Any]]
    """There may be one row past the limit, which shows that the result was cut short."""


class Engine(ABC):
    @abstractmethod
    def answer(self, request: Request, tokens: list[CypherToken]) -> Answer:
        """Run a query that has passed the guard. Called in a worker process."""

    @abstractmethod
    def remote_bytes(self, request: Request) -> int:
        """Return the memory that a running query holds outside its worker."""

    @abstractmethod
    def cancel(self, request: Request) -> None:
        """Stop whatever a query whose worker was killed still does elsewhere."""
