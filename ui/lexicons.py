"""The open lexicons, which all visitors share."""

import threading
from typing import NamedTuple

import streamlit as st

import sensegraph
from sensegraph import Lexicon
from sensegraph.api.browsing import last_load


class Place(NamedTuple):
    """The arguments of `sensegraph.open`."""

    graph: str | None
    neo4j: str | None


_lock = threading.Lock()
_open: dict[Place, tuple[Lexicon, str | None]] = {}


def opened(place: Place) -> Lexicon:
    """The lexicon at `place`, opened anew if another wordnet has been loaded there."""
    with _lock:
        load = last_load(place.graph)
        if place not in _open or _open[place][1] != load:
            lexicon = sensegraph.open(graph=place.graph, neo4j=place.neo4j)
            lexicon.warm()
            _open[place] = lexicon, load or last_load(place.graph)
        return _open[place][0]


def choose(place: Place) -> None:
    """Make `place` this visitor's."""
    st.session_state["place"] = place


def current() -> Lexicon:
    """This visitor's lexicon. Ask on every run rather than keeping it."""
    lexicon = opened(st.session_state["place"])
    chosen = st.session_state.get("lang")
    if chosen not in lexicon.manifest.translations:
        return lexicon
    return lexicon.in_language([chosen, lexicon.manifest.language])


def forget() -> bool:
    """After its store has failed, drop this visitor's lexicon. Returns whether it was open."""
    with _lock:
        lexicon, _ = _open.pop(st.session_state["place"], (None, None))
    return lexicon is not None  # not closed here: another visitor may be in the middle of a query
