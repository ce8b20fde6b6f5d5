"""Corpus: neighbours and contexts of words in a corpus, building one, and ambiguity in bits."""

import streamlit as st

from sensegraph import Lexicon
from sensegraph.api.counting import COMPARISONS, WEIGHTINGS
from sensegraph.ui import messages, navigation
from sensegraph.ui.counting import ambiguity, building, words

TITLE = "Corpus"
ICON = ":material/library_books:"
ORDER = 60

_VIEWS = {"word": "One word", "pair": "Two words", "ambiguity": "Ambiguity", "build": "Build"}


def render(lexicon: Lexicon) -> None:
    bar = st.container(horizontal=True, vertical_alignment="center", gap="xsmall")
    with bar:
        view = navigation.chosen_tab("view", _VIEWS)
    if view == "build":
        building.render(lexicon)
        return
    if view == "ambiguity":
        ambiguity.render(lexicon)
        return
    with bar:
        corpora = {name: f"Corpus: {name}" for name in lexicon.corpora()}
        name = navigation.select("Corpus", "corpus", corpora, width=190)
    with messages.progress():
        corpus = lexicon.corpus(name)
    with bar:
        own = corpus.options
        weighting, comparison = (
            navigation.select(kind, kind.lower(), {key: key for key in (first, *known)}, width=160)
            for kind, first, known in (
                ("Weighting", own.weighting, WEIGHTINGS),
                ("Comparison", own.comparison, COMPARISONS),
            )
        )
    (words.one if view == "word" else words.two)(lexicon, corpus.using(weighting, comparison))
