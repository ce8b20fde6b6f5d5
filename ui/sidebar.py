"""Under the menu: which wordnet and store are open, and the choice of a graph and a language."""

import streamlit as st

from sensegraph import Lexicon, language_name
from sensegraph.ui import lexicons
from sensegraph.ui.text import counted, show, tag

_OF_ONE_LEXICON = ("lang", "sense", "sense_a", "sense_b", "node", "do", "since", "page")
"""The parameters that mean nothing in another graph or language."""


def graph_picker() -> None:
    """Needs no open lexicon, so that it offers a way out when a graph is gone."""
    present = lexicons.graph_name()
    names = {name: name for name in [*lexicons.graphs(), present]}
    if len(names) > 1:
        _picker("Graph", "graph", names, present)


def about(lexicon: Lexicon) -> None:
    manifest, location = lexicon.manifest, lexicon.location
    if len(manifest.languages) > 1:
        titles = {code: language_name(code) for code in manifest.languages}
        _picker("Search in", "lang", titles, lexicon.languages[0])
    sizes = [counted(manifest.nodes.get(label, 0), label.lower()) for label in ("Synset", "Word")]
    lines = [*sizes, location[:1].upper() + location[1:]]
    show(
        tag(
            "div",
            tag("strong", manifest.name),
            (tag("div", line, class_="sg-muted") for line in lines),
            class_="sg-store",
        )
    )


def _picker(label: str, parameter: str, titles: dict[str, str], chosen: str) -> None:
    key = f"picker-{parameter}"
    st.session_state[key] = chosen

    def store() -> None:
        asked = st.query_params
        kept = {name: asked.get_all(name) for name in asked if name not in _OF_ONE_LEXICON}
        asked.from_dict({**kept, parameter: st.session_state[key]})

    st.selectbox(label, titles, format_func=titles.__getitem__, key=key, on_change=store)
