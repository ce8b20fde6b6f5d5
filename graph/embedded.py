"""The embedded store: the lexicon's tables in a folder, and a kglite graph built from them.

    graphs/NAME/current          names the generation that is whole
    graphs/NAME/GENERATION/      manifest.json, a Parquet file per table, their checksums, and the
                                 graph file

The tables are kept for good. The graph file is a cache, rebuilt if it is missing or damaged.
"""

from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

from sensegraph.base.checksums import matches_record, raise_if_outside, record_checksums
from sensegraph.base.errors import NotLoadedError, StoreError
from sensegraph.base.files import home, locked, plain_name, replacing
from sensegraph.base.progress import say
from sensegraph.graph.kglite_file import FILE_NAME, BadGraphFileError, GraphFile, write_graph_file
from sensegraph.graph.schema import Manifest
from sensegraph.graph.store import Row, Store, cypher_file

if TYPE_CHECKING:
    from sensegraph.graph.tables import Tables

DEFAULT_GRAPH = "default"

_CHECKSUMS = "checksums.json"


def graph_folder(name: str) -> Path:
    return home() / "graphs" / plain_name(name, "a graph")


class EmbeddedStore(Store):
    is_snapshot = True

    def __init__(self, folder: Path) -> None:
        self.description = f"embedded graph {folder.name!r}"
        self.reopen = partial(EmbeddedStore, folder)
        self.recipe = EmbeddedStore, folder
        if not self._open(folder):
            with locked(folder):  # waits for a load that is replacing the files
                if not self._open(folder):
                    _rebuild(folder)
                    if not self._open(folder):
                        raise _damaged(folder, "its graph file cannot be read")

    def _open(self, folder: Path) -> bool:
        """Whether the graph file is sound. It has a copy of the manifest, which checks that too."""
        generation, self.manifest = current_generation(folder)
        try:
            self.file = GraphFile(generation / FILE_NAME, self.description)
        except BadGraphFileError:
            return False
        self._generation = generation
        (marker,) = self.run(cypher_file("embedded/manifest"))
        return Manifest.from_json(marker["manifest"]) == self.manifest

    def run(self, query: str, /, **parameters: object) -> list[Row]:
        return self.file.rows(query, parameters)

    def columns(self, query: str, /, **parameters: object) -> dict[str, list[Any]]:
        return self.file.columns(query, parameters)

    def is_current(self) -> bool:
        try:
            return _current(self._generation.parent) == self._generation
        except StoreError:
            return False

    def close(self) -> None:
        """Nothing is held but a mapping of the file, which goes with this object."""


def write_embedded(folder: Path, tables: "Tables") -> None:
    """Replace the graph in `folder`. Readers see the old graph until the new one is whole."""
    from secrets import token_hex
    from shutil import rmtree

    with locked(folder):
        generation = folder / token_hex(4)
        with replacing(generation) as draft:
            tables.write(draft)
            (draft / "manifest.json").write_text(tables.manifest.to_json(), encoding="utf-8")
            record_checksums(draft, draft / _CHECKSUMS)
            write_graph_file(tables, draft / FILE_NAME)
        with replacing(folder / "current") as pointer:
            pointer.write_text(generation.name, encoding="utf-8")
        for older in folder.iterdir():
            if older.is_dir() and older != generation:
                rmtree(older, ignore_errors=True)  # Windows keeps files that are in use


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


def _rebuild(folder: Path) -> None:
    from sensegraph.graph.tables import Tables

    generation, manifest = current_generation(folder)
    if not matches_record(generation, generation / _CHECKSUMS):
        raise _damaged(folder, "its files do not match their checksums")
    say("Rebuilding the embedded graph from its tables")
    try:
        tables = Tables.read(generation, manifest)
    except (OSError, ValueError) as error:
        raise_if_outside(error, generation, StoreError)
        raise _damaged(folder, str(error)) from error
    with replacing(generation / FILE_NAME) as draft:
        write_graph_file(tables, draft)
    for other in generation.glob("graph-*"):
        if other.name != FILE_NAME:  # another version of the engine wrote it
            other.unlink()


def _damaged(folder: Path, cause: str) -> StoreError:
    return StoreError(
        f"The stored graph {folder.name!r} is damaged ({cause}). "
        f"Load it again with `sensegraph load SOURCE --graph {folder.name}`."
    )
