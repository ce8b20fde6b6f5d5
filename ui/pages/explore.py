"""Explore: a word's senses."""

import streamlit as st

from sensegraph import Lexicon
from sensegraph.ui.navigation import term_link
from sensegraph.ui.text import show, tag

TITLE = "Explore"
ICON = ":material/hub:"
ORDER = 10


def render(lexicon: Lexicon) -> None:
    if term := st.text_input("Search", st.query_params.get("q", "")):
        show(
            tag("p", term_link(sense.synset), " ", sense.definition)
            for sense in lexicon.senses(term)
        )
