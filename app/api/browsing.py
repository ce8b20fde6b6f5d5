"""The API for looking around the graph."""

from sensegraph.api.comparing import Comparing
from sensegraph.graph.embedded import DEFAULT_GRAPH, graph_folder


def last_load(graph: str | None = None) -> str | None:
    """A token that changes whenever a wordnet is loaded into an embedded graph."""
    try:
        return (graph_folder(graph or DEFAULT_GRAPH) / "current").read_text(encoding="utf-8")
    except FileNotFoundError:
        return None


class Browsing(Comparing):
    def warm(self) -> None:
        """Read now what searching and browsing would otherwise read on first use."""
        self._terms.vocabulary.near_matches("warm")
        self._terms.read(["warm"])
