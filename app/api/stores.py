"""Choosing a store, and loading, opening, listing and removing its wordnets."""

from __future__ import annotations

import dataclasses
import os
from collections.abc import Callable, Iterable
from pathlib import Path

from sensegraph.base.errors import InputError, NotLoadedError
from sensegraph.base.files import locked
from sensegraph.base.lazy import lazy_imports
from sensegraph.base.progress import say
from sensegraph.graph.embedded import DEFAULT_GRAPH, EmbeddedStore, graph_folder, write_embedded
from sensegraph.graph.languages import language_codes, language_name
from sensegraph.graph.schema import LaterFormatError, Manifest
from sensegraph.graph.store import Store

with lazy_imports(globals()):
    from sensegraph.graph import catalog, origins
    from sensegraph.graph.neo4j import connection
    from sensegraph.graph.neo4j import load as neo4j_load
    from sensegraph.graph.neo4j import store as neo4j_store
    from sensegraph.loaders.wordnets import corpus_counts
    from sensegraph.loaders.wordnets import sources as wordnet_sources


def load(
    source: str | Path | None = None,
    *more: str | Path,
    graph: str | None = None,
    neo4j: str | None = None,
    lang: str | Iterable[str] | None = None,
    lexicon: str | Iterable[str] = (),
    frames: bool = False,
    if_missing: bool = False,
    replace: bool | Callable[[str], bool] = False,
) -> Manifest:
    """Load a wordnet in place of the one that the store holds, and return its manifest.

    If that is the same wordnet, its languages and frames stay.

    Args:
        source: `wordnet` (3.0), `wordnet31`, `oewn`, a folder of WordNet database files, or a
            WN-LMF file. The default is `wordnet`, but `frames` are added to the wordnet that is
            there.
        more: Further WN-LMF files, such as an extension's.
        graph: The embedded graph's name, or on Neo4j the database's.
        neo4j: A server's address. The default is `SENSEGRAPH_NEO4J_URI`, else the embedded store.
        lang: Languages of the Open Multilingual Wordnet to add to WordNet 3.0, or `all`.
        lexicon: The ids of the WN-LMF lexicons to load, if the files hold several.
        frames: Add PropBank's rolesets and VerbNet's classes.
        if_missing: Do nothing if the store already holds a whole wordnet.
        replace: Replace even a graph whose own source files have changed or gone. A function is
            called with a question before any graph of the user's own files is replaced, and
            returns whether to go on.

    >>> sensegraph.load(if_missing=True).name
    'WordNet 3.0'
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

    try:
        earlier = origins.stored_manifest(place)
    except LaterFormatError:
        if replace is not True:
            raise
        earlier = None
    sources = [*more] if source is None else [source, *more]
    chosen = [lexicon] if isinstance(lexicon, str) else list(lexicon)
    languages = language_codes(lang)
    if earlier and not sources and (frames or languages):
        sources, its_lexicons = _sources_to_add_to(earlier, languages=bool(languages))
        chosen = chosen or its_lexicons
    sources = sources or ["wordnet"]
    tables = wordnet_sources.read_source(
        *sources, lexicons=chosen, languages=languages, frames=frames, earlier=earlier
    )
    manifest = dataclasses.replace(tables.manifest, origin=origins.origin_of(sources, chosen))
    tables = dataclasses.replace(tables, manifest=manifest)
    if earlier:
        _allow_replacing(earlier, manifest, graph or DEFAULT_GRAPH, replace)
    with catalog.clearing_caches(place):
        if isinstance(place, Path):
            say("Building the embedded graph")
            write_embedded(place, tables)
        else:
            neo4j_load.write_neo4j(place, tables)
    return tables.manifest


def _sources_to_add_to(earlier: Manifest, *, languages: bool) -> tuple[list[str | Path], list[str]]:
    """Return the sources and lexicons of a load that names none, and adds languages or frames."""
    if languages and not corpus_counts.counts_fit(earlier):
        return ["wordnet"], []  # the languages fit no other
    origin = origins.known_origin(earlier)
    if origin is None or not origins.can_be_loaded_again(earlier):
        raise InputError(
            f"The graph holds {origins.described(earlier)}. To add to it, name its source too: "
            f"sensegraph load SOURCE {'--lang CODE' if languages else '--frames'}"
        )
    return list(origin["sources"]), origin["lexicons"]


def _allow_replacing(
    old: Manifest, new: Manifest, graph: str, replace: bool | Callable[[str], bool]
) -> None:
    """Raise an `InputError` if the old graph may be replaced only with consent, and has none."""
    if old.fingerprint == new.fingerprint:
        return
    lost = [language_name(code) for code in old.translations if code not in new.languages]
    lost += ["verb frames"] if old.has_frames and not new.has_frames else []
    held = origins.described(old) + (f", with {', '.join(lost)}" if lost else "")
    origin = origins.known_origin(old)
    same_files = origin and new.origin and set(origin["sources"]) <= set(new.origin["sources"])
    if same_files and old.name == new.name and not lost:
        return  # it is brought up to date, or added to
    if not origins.can_be_fetched(old):
        if callable(replace):
            allowed = replace(f"The graph {graph!r} holds {held}. Replace it with {new.name}?")
        else:
            allowed = replace or origins.can_be_loaded_again(old)
        if not allowed:
            raise InputError(
                f"The graph {graph!r} holds {held}, and may be the only copy. "
                "Load into another graph, or pass replace=True."
            )
    say(f"Replacing {held}")


def graphs(*, neo4j: str | None = None) -> list[catalog.LoadedGraph]:
    """Return the embedded graphs, or a server's databases that hold a wordnet.

    >>> [graph.name for graph in sensegraph.graphs()]
    ['default', 'small']
    """
    place = _place(None, neo4j)
    return catalog.embedded_graphs() if isinstance(place, Path) else catalog.server_graphs(place)


def remove(graph: str, *, neo4j: str | None = None) -> None:
    """Delete a graph. On Neo4j the database stays, with whatever else it holds.

    >>> sensegraph.remove("small")
    """
    if not graph:
        raise InputError("Name the graph to remove. `sensegraph graphs` lists them.")
    place = _place(graph, neo4j)
    if isinstance(place, Path):
        catalog.remove_embedded(place)
    else:
        catalog.remove_from_server(place)


def removal_question(graph: str, *, neo4j: str | None = None) -> str | None:
    """Return what to ask before `remove`, or None if removing the graph would lose nothing."""
    place = _place(graph, neo4j)
    if not isinstance(place, Path):
        return f"Remove {graph!r} from the Neo4j server?"  # others may be using it
    try:
        manifest = origins.stored_manifest(place)
    except LaterFormatError:
        manifest = None
    if not place.is_dir() or (manifest and origins.can_be_fetched(manifest)):
        return None
    held = f"holds {origins.described(manifest)}" if manifest else "cannot be read"
    return f"The graph {graph!r} {held}. Remove it?"


def on_server(neo4j: str | None) -> bool:
    """Return whether this argument, or else the environment, names a Neo4j server."""
    return not isinstance(_place(None, neo4j), Path)


def open_store(graph: str | None, neo4j: str | None) -> Store:
    """Return the open store. Only the default embedded graph is ever loaded unasked."""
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
    """Return the store that `other` names: a server, an embedded graph or else a database."""
    if "://" in other:
        return open_store(None, other)
    address = getattr(store, "address", None)
    if address is None or other.lower() in (graph.name for graph in catalog.embedded_graphs()):
        return _open(graph_folder(other))
    return open_store(other, address.uri)


def _place(graph: str | None, neo4j: str | None) -> Path | connection.Address:
    if uri := neo4j or os.environ.get("SENSEGRAPH_NEO4J_URI"):
        return connection.Address.of(uri, None if graph == DEFAULT_GRAPH else graph)
    return graph_folder(graph or DEFAULT_GRAPH)


def _open(place: Path | connection.Address) -> Store:
    if isinstance(place, Path):
        return EmbeddedStore(place)
    return neo4j_store.Neo4jStore(place)
