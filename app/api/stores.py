"""Choosing a store, and loading, opening, listing and removing its wordnets."""

from __future__ import annotations

import dataclasses
import os
from collections.abc import Callable, Iterable, Iterator
from contextlib import AbstractContextManager, closing, contextmanager
from pathlib import Path

from sensegraph.base.errors import InputError, NotLoadedError
from sensegraph.base.files import home, locked
from sensegraph.base.lazy import lazy_imports
from sensegraph.base.progress import first_few, say
from sensegraph.graph import embedded
from sensegraph.graph.embedded import DEFAULT_GRAPH, EmbeddedStore, graph_folder
from sensegraph.graph.languages import language_codes, language_name
from sensegraph.graph.schema import LaterFormatError, Manifest
from sensegraph.graph.store import Store

with lazy_imports(globals()):
    import hashlib

    from sensegraph.graph import additions, catalog, origins
    from sensegraph.graph.neo4j import connection
    from sensegraph.graph.neo4j import load as neo4j_load
    from sensegraph.graph.neo4j import store as neo4j_store
    from sensegraph.loaders.additions import overlay as overlays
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

    If that is the same wordnet, its languages and frames stay. What you have added is applied
    again, whatever the wordnet; if it does not fit, an error says why and nothing changes.

    Args:
        source: `wordnet` (3.0), `wordnet31`, `oewn`, a folder of WordNet database files, a
            WN-LMF file, or a taxonomy as a table, SKOS or OBO. The default is `wordnet`, but
            `frames` are added to the wordnet that is there.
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
    if earlier and earlier.base:
        earlier = _additions_at(place).base or earlier
    sources = [*more] if source is None else [source, *more]
    chosen = [lexicon] if isinstance(lexicon, str) else list(lexicon)
    languages = language_codes(lang)
    if earlier and not sources and (frames or languages):
        sources, its_lexicons = _sources_to_add_to(earlier, languages=bool(languages))
        chosen = chosen or its_lexicons
    sources = sources or ["wordnet"]
    if graph is None and replace is not True and (isinstance(place, Path) or earlier):
        wordnet_sources.refuse_unnamed_graph(sources, earlier)
    tables = wordnet_sources.read_source(
        *sources, lexicons=chosen, languages=languages, frames=frames, earlier=earlier
    )
    manifest = dataclasses.replace(tables.manifest, origin=origins.origin_of(sources, chosen))
    tables = dataclasses.replace(tables, manifest=manifest)
    if earlier:
        _allow_replacing(earlier, manifest, graph or DEFAULT_GRAPH, replace)
    with _changing(place), catalog.clearing_caches(place):
        if held := _additions_at(place).additions:
            say(f"Applying your additions: {first_few([its.name for its in held])}")
        overlay = overlays.overlay_of(tables, held)
        if isinstance(place, Path):
            say("Building the embedded graph")
            embedded.write_embedded(place, tables, overlay)
        else:
            neo4j_load.write_neo4j(place, tables.overlaid(overlay) if overlay else tables)
    return (overlay or tables).manifest


@contextmanager
def editing_additions(
    graph: str | None, neo4j: str | None
) -> Iterator[tuple[Store, list[additions.Addition]]]:
    """Yield a graph and the list of its additions. The graph then gets what the list holds."""
    place = _place(graph, neo4j)
    with _changing(place), closing(_open(place)) as store:
        record = _additions_at(place)
        edited = list(record.additions)
        yield store, edited
        if edited == record.additions:
            return
        with catalog.clearing_caches(place):
            if isinstance(place, Path):
                base = embedded.base_tables(place)
                embedded.change_additions(place, base, overlays.overlay_of(base, edited))
            else:
                base = overlays.without_additions(neo4j_load.held_tables(place), record)
                overlay = overlays.overlay_of(base, edited)
                whole = base.overlaid(overlay) if overlay else base
                neo4j_load.write_neo4j(place, whole, replacing=store.manifest.fingerprint)


def additions_record(graph: str | None, neo4j: str | None) -> additions.AdditionsRecord:
    """Return the record of what the user has added to a graph."""
    return _additions_at(_place(graph, neo4j))


def _additions_at(place: Path | connection.Address) -> additions.AdditionsRecord:
    if isinstance(place, Path):
        text, where = embedded.stored_additions(place), f"the graph {place.name!r}"
    else:
        text, where = neo4j_load.stored_additions(place), str(place)
    return additions.AdditionsRecord.from_json(text, where)


def _changing(place: Path | connection.Address) -> AbstractContextManager[None]:
    """Return a lock that is held from reading a graph's additions until they are stored again."""
    if isinstance(place, Path):
        return locked(place.with_name(f"{place.name}.additions"))
    return locked(home() / "cache" / hashlib.sha256(str(place).encode()).hexdigest()[:20])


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
    if embedded.stored_additions(place):
        return f"The graph {graph!r} holds terms or words that you added. Remove it, and them?"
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
