"""Choosing a graph and a language. Both hold for the visit, and an address can name them."""

import streamlit as st

import sensegraph
from sensegraph import DEFAULT_GRAPH, Lexicon, Manifest, StoreError, language_name
from sensegraph.api.stores import on_server
from sensegraph.ui import lexicons, messages


def graphs() -> dict[str, Manifest]:
    """Those in this visitor's store, by name."""
    neo4j = st.session_state["place"].neo4j
    return _on_server(neo4j) if on_server(neo4j) else _listed(None)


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


def graph_name() -> str:
    """This visitor's."""
    return str(st.session_state["place"].graph or DEFAULT_GRAPH).lower()


def place(graph: str) -> lexicons.Place:
    """Of another graph in the same store."""
    return lexicons.Place(
        None if graph == DEFAULT_GRAPH else graph, st.session_state["place"].neo4j
    )


def carried() -> dict[str, str | None]:
    """The parameters with which an address keeps this visitor's choices, where there are any."""
    return dict(st.session_state.get("picked", {}))


def graph_picker() -> None:
    """Needs no open lexicon, so that it offers a way out when a graph is gone."""
    names = list(graphs())
    st.session_state["picked"] = {}
    asked = st.query_params.get("graph", graph_name())
    if asked != graph_name() and asked in names:
        lexicons.choose(place(asked))
    elif asked != graph_name():
        messages.notice(f"No graph named {asked!r} is loaded.", kind="warning")
    if set(names) - {graph_name()}:
        _picker("Graph", "graph", {name: name for name in [*names, graph_name()]}, graph_name())


def language_picker(lexicon: Lexicon) -> None:
    loaded = lexicon.manifest.languages
    asked = st.query_params.get("lang", st.session_state.get("lang"))
    st.session_state["lang"] = chosen = asked if asked in loaded else loaded[0]
    if len(loaded) > 1:
        _picker("Search in", "lang", {code: language_name(code) for code in loaded}, chosen)


def _picker(label: str, parameter: str, titles: dict[str, str], chosen: str) -> None:
    key = f"picker-{parameter}"
    st.session_state[key] = st.session_state["picked"][parameter] = chosen

    def store() -> None:
        # The other pages were left with the earlier choice, and this one's steps were made in it.
        st.session_state["left"], st.session_state["visited"] = {}, {}
        for name in ("sense", "node", "do", "since", "page"):
            st.query_params.pop(name, None)
        st.query_params[parameter] = st.session_state[key]

    st.selectbox(label, titles, format_func=titles.__getitem__, key=key, on_change=store)
