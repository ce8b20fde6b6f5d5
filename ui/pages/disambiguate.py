"""Which sense each word of a text has, and learning a word's senses from a corpus."""

import streamlit as st

from sensegraph import Lexicon
from sensegraph.ui import navigation
from sensegraph.ui.disambiguation import bootstrapping, induction, text_view
from sensegraph.ui.text import show

TITLE = "Disambiguate"
ICON = ":material/match_word:"
ORDER = 50

_VIEWS = {
    "text": ("Text", text_view.render),
    "bootstrap": ("Bootstrap", bootstrapping.render),
    "induce": ("Induce senses", induction.render),
}


def render(lexicon: Lexicon) -> None:
    view = st.query_params.get("view", "")
    view = view if view in _VIEWS else "text"

    def href(name: str) -> str:
        return navigation.address("disambiguate", **navigation.parameters() | {"view": [name]})

    show(navigation.tabs({name: title for name, (title, _) in _VIEWS.items()}, view, href))
    _VIEWS[view][1](lexicon)
