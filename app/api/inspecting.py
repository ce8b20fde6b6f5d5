"""Exporting a wordnet, or a subtree of it, and comparing it with another."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING

from sensegraph.api.parts import Parts
from sensegraph.base.lazy import lazy_imports
from sensegraph.base.progress import say
from sensegraph.semantics.inspection.results import Change, Exported

with lazy_imports(globals()):
    from sensegraph.semantics.inspection import changes, export, extract

if TYPE_CHECKING:
    from networkx import MultiDiGraph


def find_changes(older: Parts, newer: Parts) -> list[Change]:
    """Return the differences between two wordnets."""
    say(f"Finding the changes from {older.store.manifest.name} to {newer.store.manifest.name}")
    return changes.changes(older.store.index, newer.store.index)


def write_export(
    parts: Parts,
    path: str | Path,
    format: str | None,
    under: str | None,
    synsets_only: bool,
    force: bool,
) -> Exported:
    """Write an export, and return how many nodes and edges it has."""
    return export.export(
        *(parts.store, _top_synset(parts, under), Path(path), format),
        languages=parts.terms.languages,
        synsets_only=synsets_only,
        force=force,
    )


def to_networkx(parts: Parts, under: str | None) -> MultiDiGraph[str]:
    """Return the graph, or the subtree under a term, in NetworkX."""
    return export.as_networkx(extract.extract(parts.store, _top_synset(parts, under)))


def _top_synset(parts: Parts, under: str | None) -> str | None:
    if under is None:
        return None
    first, *others = parts.terms.require([under])[0].synsets
    if others:
        say(f"Taking {first}, the first of the {len(others) + 1} senses of {under!r}")
    return first
