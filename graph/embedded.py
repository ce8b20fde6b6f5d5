"""The embedded store: the lexicon's tables in a folder, and a kglite graph built from them.

    graphs/NAME/current          names the generation that is whole
    graphs/NAME/GENERATION/      manifest.json, a Parquet file per table, their checksums, the
                                 graph file and the index

The tables are kept for good. The graph file and the index are caches, rebuilt from the tables
if they are missing or damaged.
"""

from __future__ import annotations

import os
import weakref
from contextlib import suppress
from functools import cached_property, partial
from pathlib import Path
from typing import Any

from sensegraph.base.checksums import matches_record, raise_if_outside, record_checksums
from sensegraph.base.errors import NotLoadedError, StoreError
from sensegraph.base.files import home, locked, plain_name, replacing
from sensegraph.base.lazy import lazy_imports
from sensegraph.base.progress import say
from sensegraph.graph.index.file import INDEX_FILE, IndexFile, write_index
from sensegraph.graph.index.wordnet import WordnetIndex
from sensegraph.graph.schema import Manifest
from sensegraph.graph.store import Row, Store, cypher_file

with lazy_imports(globals()):
    import secrets
    import shutil

    from sensegraph.graph import kglite_file
    from sensegraph.graph import tables as stored_tables
    from sensegraph.graph.index import building

DEFAULT_GRAPH = "default"

_CHECKSUMS = "checksums.json"


def graph_folder(name: str) -> Path:
    return home() / "graphs" / plain_name(name, "a graph")


class _ReplacedError(StoreError):
    """The files that an open store needs have gone, with the graph that they belonged to."""

    def __init__(self, description: str) -> None:
        super().__init__(f"The {description} was replaced or removed. Open it again.")


class EmbeddedStore(Store):
    """A graph in the data folder. Opening maps its index; the engine waits for the first query."""

    is_snapshot = True

    def __init__(self, folder: Path) -> None:
        self.description = f"embedded graph {folder.name!r}"
        self.reopen = partial(EmbeddedStore, folder)
        self.recipe = EmbeddedStore, folder
        self._folder = folder
        while True:  # until no load has replaced the files meanwhile
            self._generation, self.manifest = current_generation(folder)
            self._held = self._hold_graph_files()
            with suppress(_ReplacedError):
                # The index has a copy of the manifest, so opening it checks that too.
                build = partial(_built_index, self._generation, self.manifest, self.description)
                file = IndexFile(self._generation / INDEX_FILE, self.manifest, build, folder)
                self._index = WordnetIndex(self.manifest, file)
                if self.is_current():
                    break

    def _hold_graph_files(self) -> dict[str, int]:
        """Return a descriptor for each graph file, which keeps it if a load deletes its name."""
        held = {}
        with suppress(OSError):  # the first query will say what is wrong
            for path in self._generation.glob("graph-*"):
                held[path.name] = os.open(path, os.O_RDONLY)
                weakref.finalize(self, os.close, held[path.name])
        return held

    @property
    def index(self) -> WordnetIndex:
        return self._index

    @cached_property
    def file(self) -> kglite_file.GraphFile:
        """The engine's graph, which is rebuilt from the tables if it is missing or damaged."""
        path = self._generation / kglite_file.FILE_NAME
        if file := self._sound_graph(path):
            return file
        if kglite_file.FILE_NAME in self._held and not path.exists():
            descriptor = Path("/dev/fd").resolve() / str(self._held[kglite_file.FILE_NAME])
            if not self.is_current() and (file := self._sound_graph(descriptor)):
                return file
        with locked(self._folder):
            if file := self._sound_graph(path):  # another process rebuilt it meanwhile
                return file
            tables = _checked_tables(self._generation, self.manifest, self.description)
            say("Rebuilding the embedded graph from its tables")
            with replacing(path) as draft:
                kglite_file.write_graph_file(tables, draft)
            for other in self._generation.glob("graph-*"):
                if other != path:  # another version of the engine wrote it
                    with suppress(OSError):  # Windows keeps files that are in use
                        other.unlink()
            if file := self._sound_graph(path):
                return file
        raise _damaged(self._folder, "its graph file cannot be read")

    def _sound_graph(self, path: Path) -> kglite_file.GraphFile | None:
        """Return the graph at `path`, unless it is missing, damaged or of another wordnet."""
        try:
            file = kglite_file.GraphFile(path, self.description)
        except kglite_file.BadGraphFileError:
            return None
        (marker,) = file.rows(cypher_file("embedded/manifest"), {})
        return file if Manifest.from_json(marker["manifest"]) == self.manifest else None

    def run(self, query: str, /, **parameters: object) -> list[Row]:
        return self.file.rows(query, parameters)

    def columns(self, query: str, /, **parameters: object) -> dict[str, list[Any]]:
        return self.file.columns(query, parameters)

    def is_current(self) -> bool:
        try:
            return _current(self._folder) == self._generation
        except StoreError:
            return False

    def close(self) -> None:
        """The open files and their mappings go with this object."""


def write_embedded(folder: Path, tables: stored_tables.Tables) -> None:
    """Replace the graph in `folder`. Readers see the old graph until the new one is whole."""
    with locked(folder):
        generation = folder / secrets.token_hex(4)
        with replacing(generation) as draft:
            tables.write(draft)
            (draft / "manifest.json").write_text(tables.manifest.to_json(), encoding="utf-8")
            record_checksums(draft, draft / _CHECKSUMS)
            write_index(draft / INDEX_FILE, building.build_index(tables))
            kglite_file.write_graph_file(tables, draft / kglite_file.FILE_NAME)
        with replacing(folder / "current") as pointer:
            pointer.write_text(generation.name, encoding="utf-8")
        for older in folder.iterdir():
            if older.is_dir() and older != generation:
                shutil.rmtree(older, ignore_errors=True)  # Windows keeps files that are in use


def current_generation(folder: Path) -> tuple[Path, Manifest]:
    generation = _current(folder)
    try:
        return generation, Manifest.from_json((generation / "manifest.json").read_text("utf-8"))
    except (OSError, ValueError, LookupError, TypeError) as error:
        raise_if_outside(error, generation, StoreError)
        if _current(folder) != generation:  # a load has just ended
            return current_generation(folder)
        raise _damaged(folder, f"manifest.json: {error}") from error


def _current(folder: Path) -> Path:
    """A generation has its name only once it is whole, so the newest stands in for a lost one."""
    try:
        named = (folder / "current").read_text(encoding="utf-8")
        if named.isalnum() and (folder / named).is_dir():
            return folder / named
    except (OSError, ValueError) as error:
        raise_if_outside(error, folder, StoreError)
    generations = [path for path in folder.glob("[!.]*") if path.is_dir()]
    if not generations:
        if (folder / "current").exists():
            raise _damaged(folder, "its files are gone")
        raise NotLoadedError(
            f"No graph named {folder.name!r} is loaded. "
            f"Load one with `sensegraph load --graph {folder.name}`."
        )
    return max(generations, key=lambda path: path.stat().st_mtime_ns)


def _checked_tables(generation: Path, manifest: Manifest, description: str) -> stored_tables.Tables:
    """Return the tables of a generation, or raise an error that says why they cannot be used."""
    if not generation.is_dir():
        raise _ReplacedError(description)
    if not matches_record(generation, generation / _CHECKSUMS):
        raise _damaged(generation.parent, "its files do not match their checksums")
    try:
        return stored_tables.Tables.read(generation, manifest)
    except (OSError, ValueError) as error:
        raise_if_outside(error, generation, StoreError)
        raise _damaged(generation.parent, str(error)) from error


def _built_index(generation: Path, manifest: Manifest, description: str) -> list[bytes]:
    tables = _checked_tables(generation, manifest, description)
    say("Building the index of the embedded graph from its tables")
    return building.build_index(tables)


def _damaged(folder: Path, cause: str) -> StoreError:
    return StoreError(
        f"The stored graph {folder.name!r} is damaged ({cause}). "
        f"Load it again with `sensegraph load SOURCE --graph {folder.name}`."
    )
