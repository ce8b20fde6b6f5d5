"""Choosing a store, and loading, opening, listing and removing its wordnets."""

import os
from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING

from sensegraph.graph import catalog
from sensegraph.graph.catalog import LoadedGraph
from sensegraph.graph.embedded import DEFAULT_GRAPH, EmbeddedStore, graph_folder, write_embedded
from sensegraph.graph.errors import InputError, NotLoadedError
from sensegraph.graph.files import locked
from sensegraph.graph.languages import language_codes
from sensegraph.graph.progress import say
from sensegraph.graph.schema import Manifest
from sensegraph.graph.store import Store

if TYPE_CHECKING:
    from sensegraph.graph.neo4j_connection import Address


def load(
    source: str | Path = "wordnet",
    *more: str | Path,
    graph: str | None = None,
    neo4j: str | None = None,
    lang: str | Iterable[str] | None = None,
    lexicon: str | Iterable[str] = (),
    frames: bool = False,
    if_missing: bool = False,
) -> Manifest:
    """Load a wordnet, in place of the one that the store holds.

    Args:
        source: `wordnet` (3.0), `wordnet31`, `oewn`, a folder of WordNet database files, or a
            WN-LMF file.
        more: Further WN-LMF files, such as an extension's.
        graph: The embedded graph's name, or on Neo4j the database's.
        neo4j: A server's address. The default is `SENSEGRAPH_NEO4J_URI`, else the embedded store.
        lang: Languages of the Open Multilingual Wordnet to add to WordNet 3.0, or `all`.
        lexicon: The ids of the WN-LMF lexicons to load, if the files hold several.
        frames: Add PropBank's rolesets and VerbNet's classes.
        if_missing: Do nothing if the store already holds a whole wordnet.
    """
    place = _place(graph, neo4j)
    if if_missing:
        try:
            store = _open(place)
        except NotLoadedError:
            pass
        else:
            store.close()
            return store.manifest
    if not isinstance(place, Path):
        place.check()  # before the wait for the source, not after it

    from sensegraph.loaders.sources import read_source

    chosen = [lexicon] if isinstance(lexicon, str) else list(lexicon)
    tables = read_source(source, *more, lexicons=chosen, languages=language_codes(lang))
    if frames:
        from sensegraph.loaders.frames import with_frames

        tables = with_frames(tables)
    with catalog.clearing_caches(place):
        if isinstance(place, Path):
            say("Building the embedded graph")
            write_embedded(place, tables)
        else:
            from sensegraph.graph.neo4j_load import write_neo4j

            write_neo4j(place, tables)
    return tables.manifest


def graphs(*, neo4j: str | None = None) -> list[LoadedGraph]:
    """The embedded graphs, or a server's databases that hold a wordnet."""
    place = _place(None, neo4j)
    return catalog.embedded_graphs() if isinstance(place, Path) else catalog.server_graphs(place)


def remove(graph: str, *, neo4j: str | None = None) -> None:
    """Delete a graph. On Neo4j the database stays, with whatever else it holds."""
    if not graph:
        raise InputError("Name the graph to remove. `sensegraph graphs` lists them.")
    place = _place(graph, neo4j)
    if isinstance(place, Path):
        catalog.remove_embedded(place)
    else:
        catalog.remove_from_server(place)


def on_server(neo4j: str | None) -> bool:
    """Whether this argument, or else the environment, names a Neo4j server."""
    return not isinstance(_place(None, neo4j), Path)


def open_store(graph: str | None, neo4j: str | None) -> Store:
    """The store. Only the default embedded graph is ever loaded unasked."""
    place = _place(graph, neo4j)
    try:
        return _open(place)
    except NotLoadedError:
        if not isinstance(place, Path) or place.name != DEFAULT_GRAPH:
            raise
    with locked(place.with_name(f"{place.name}.first-run")):
        load(if_missing=True)
    return _open(place)


def open_store_beside(store: Store, other: str) -> Store:
    """A server's graph by its address, or by name an embedded graph or else a database."""
    if "://" in other:
        return open_store(None, other)
    address = getattr(store, "address", None)
    if address is None or other.lower() in (graph.name for graph in catalog.embedded_graphs()):
        return _open(graph_folder(other))
    return open_store(other, address.uri)


def _place(graph: str | None, neo4j: str | None) -> "Path | Address":
    if uri := neo4j or os.environ.get("SENSEGRAPH_NEO4J_URI"):
        from sensegraph.graph.neo4j_connection import Address

        return Address.of(uri, None if graph == DEFAULT_GRAPH else graph)
    return graph_folder(graph or DEFAULT_GRAPH)


def _open(place: "Path | Address") -> Store:
    if isinstance(place, Path):
        return EmbeddedStore(place)
    from sensegraph.graph.neo4j_store import Neo4jStore

    return Neo4jStore(place)
