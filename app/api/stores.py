"""Choosing a store, loading a wordnet into it and opening it."""

import os
from pathlib import Path
from typing import TYPE_CHECKING

from sensegraph.graph.embedded import DEFAULT_GRAPH, EmbeddedStore, graph_folder, write_embedded
from sensegraph.graph.errors import NotLoadedError
from sensegraph.graph.files import locked
from sensegraph.graph.progress import say
from sensegraph.graph.schema import Manifest
from sensegraph.graph.store import Store

if TYPE_CHECKING:
    from sensegraph.graph.neo4j_connection import Address


def load(
    source: str | Path = "wordnet",
    *,
    graph: str | None = None,
    neo4j: str | None = None,
    if_missing: bool = False,
) -> Manifest:
    """Load a wordnet, in place of the one that the store holds.

    Args:
        source: `wordnet` (3.0), `wordnet31`, `oewn`, or a folder of WordNet database files.
        graph: The embedded graph's name, or on Neo4j the database's.
        neo4j: A server's address. The default is `SENSEGRAPH_NEO4J_URI`, else the embedded store.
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

    tables = read_source(source)
    if isinstance(place, Path):
        say("Building the embedded graph")
        write_embedded(place, tables)
    else:
        from sensegraph.graph.neo4j_load import write_neo4j

        write_neo4j(place, tables)
    return tables.manifest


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
