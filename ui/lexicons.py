"""The open lexicons, which all visitors share, and the one that an address names."""

import threading
from typing import NamedTuple

import streamlit as st

import sensegraph
from sensegraph import Lexicon, Manifest, NotLoadedError, StoreError
from sensegraph.api import on_server


class Place(NamedTuple):
    """The arguments of `sensegraph.open`."""

    graph: str
    neo4j: str | None


_lock = threading.Lock()
_open: dict[Place, Lexicon] = {}


def opened(place: Place) -> Lexicon:
    """Return the lexicon at `place`, opened again if its store has changed or failed."""
    with _lock:
        if place in _open and not _open[place].is_current():
            _open.pop(place).close()
        if place not in _open:
            _require(place)
            lexicon = sensegraph.open(graph=place.graph, neo4j=place.neo4j)
            lexicon.warm()
            _open[place] = lexicon
        return _open[place]


def _require(place: Place) -> None:
    """Refuse a graph that is not loaded, as opening it could load what the user has removed."""
    if not on_server(place.neo4j) and place.graph not in (g.name for g in sensegraph.graphs()):
        raise NotLoadedError(
            f"No graph named {place.graph!r} is loaded. `sensegraph load` loads one, "
            "and `sensegraph graphs` lists them."
        )


def start_at(place: Place) -> None:
    """Make `place` the graph that this visitor sees wherever an address names none."""
    st.session_state["start"] = place


def start() -> Place:
    """Return the graph and the server that the explorer was started with."""
    place: Place = st.session_state["start"]
    return place


def graph_name() -> str:
    """Return the name of the graph that the present view shows."""
    return str(st.query_params.get("graph") or start().graph).lower()


def named(graph: str) -> Lexicon:
    """Return the lexicon of one graph in the explorer's store."""
    return opened(start()._replace(graph=graph))


def current() -> Lexicon:
    """Return the lexicon of the present view. It may be reopened, so ask again on every run."""
    lexicon = named(graph_name())
    asked = st.query_params.get("lang")
    if asked is None or asked not in lexicon.manifest.translations:
        return lexicon
    return lexicon.in_language([asked, lexicon.manifest.language])


def graphs() -> dict[str, Manifest]:
    """Return the manifest of each graph in the explorer's store, by the graph's name."""
    neo4j = start().neo4j
    return _on_server(neo4j) if on_server(neo4j) else _listed(None)


def forget_graphs() -> None:
    """Have `graphs` ask the server again, as a graph has been loaded or removed."""
    _on_server.clear()


def _listed(neo4j: str | None) -> dict[str, Manifest]:
    return {
        graph.name: graph.manifest for graph in sensegraph.graphs(neo4j=neo4j) if graph.manifest
    }


@st.cache_resource(ttl=60, show_spinner=False)
def _on_server(neo4j: str | None) -> dict[str, Manifest]:
    try:
        return _listed(neo4j)
    except StoreError:  # opening the graph says what is wrong, if it is more than a privilege
        return {}
