"""What each view of Explore hands to the page."""

from collections.abc import Callable
from typing import TYPE_CHECKING, NamedTuple

from sensegraph import Query
from sensegraph.ui.text import Html

if TYPE_CHECKING:
    import networkx as nx


class Pane(NamedTuple):
    markup: Html
    queries: dict[str, Query]
    graph: "Callable[[], nx.DiGraph[str]]"
    """Gives what is exported."""
