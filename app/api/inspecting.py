"""The API for exporting and checking a wordnet."""

from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from sensegraph.api.core import Core
from sensegraph.base.progress import say
from sensegraph.semantics.inspection.results import (
    CHANGES,
    CHECKS,
    EXPORT_FORMATS,
    Change,
    Exported,
    Finding,
    Health,
    Statistic,
    is_earlier_edition,
)

if TYPE_CHECKING:
    import networkx as nx

__all__ = [
    "CHANGES",
    "CHECKS",
    "EXPORT_FORMATS",
    "Change",
    "Exported",
    "Finding",
    "Health",
    "Inspecting",
    "Statistic",
    "is_earlier_edition",
]


class Inspecting(Core):
    def check(self) -> Health:
        """Statistics, and a finding for each thing that one of the `CHECKS` turns up."""
        return self._health

    def changes(self, older: "Inspecting") -> list[Change]:
        """What has changed in this wordnet since `older`, in the order of `CHANGES`."""
        from sensegraph.semantics.inspection.changes import changes
        from sensegraph.semantics.inspection.outline import Outline

        say(f"Finding the changes from {older.manifest.name} to {self.manifest.name}")
        return changes(Outline(older._store), Outline(self._store))

    def export(
        self,
        path: str | Path,
        format: str | None = None,
        *,
        under: str | None = None,
        force: bool = False,
    ) -> Exported:
        """Write the graph for other tools.

        Args:
            path: A file for GraphML; a folder for Neo4j's importer (`csv`) and for Parquet.
            format: One of `EXPORT_FORMATS`; by default the suffix of `path`.
            under: Only this synset and those below it, with their senses and words.
            force: Replace an earlier export.
        """
        from sensegraph.semantics.inspection.export import export
        from sensegraph.semantics.inspection.extract import extract

        top = self._top(under)
        graph = export(lambda: extract(self._store, top), Path(path), format, force=force)
        return Exported(sum(map(len, graph.nodes.values())), len(graph.edges))

    def to_networkx(self, under: str | None = None) -> "nx.MultiDiGraph[str]":
        """The graph, or the subtree under a synset. Edges are keyed by their type."""
        from sensegraph.semantics.inspection.export import as_networkx
        from sensegraph.semantics.inspection.extract import extract

        return as_networkx(extract(self._store, self._top(under)))

    def _top(self, under: str | None) -> str | None:
        if under is None:
            return None
        first, *others = self.term(under).synsets
        if others:
            say(f"Taking {first}, the first of the {len(others) + 1} senses of {under!r}")
        return first

    @cached_property
    def _health(self) -> Health:
        from sensegraph.semantics.inspection.health import health
        from sensegraph.semantics.inspection.outline import Outline

        say(f"Checking {self.manifest.name}")
        return health(Outline(self._store))
