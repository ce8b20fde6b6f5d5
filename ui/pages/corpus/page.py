"""Corpus: neighbours and contexts of words in a corpus, building one, and sense entropy."""

import streamlit as st

from sensegraph import Lexicon
from sensegraph.api.counting import COMPARISONS, WEIGHTINGS
from sensegraph.ui import messages, navigation
from sensegraph.ui.pages.corpus import building, entropy, words

TITLE = "Corpus"
ICON = "library_books"
ORDER = 60

_VIEWS = {"word": "One word", "pair": "Two words", "entropy": "Entropy", "build": "Build"}


def render(lexicon: Lexicon) -> None:
    bar = st.container(horizontal=True, vertical_alignment="center", gap="xsmall")
    with bar:
        view = navigation.chosen_tab("view", _VIEWS)
    if view == "build":
        building.render(lexicon)
        return
    if view == "entropy":
        entropy.render(lexicon)
        return
    with bar:
        corpora = {name: f"Corpus: {name}" for name in lexicon.corpora()}
        name = navigation.select("Corpus", "corpus", corpora, width=175)
    with messages.progress():
        corpus = lexicon.corpus(name)
    with bar:
        own = corpus.options
        weighting, comparison = (
            navigation.select(
                kind, kind.lower(), {key: f"{kind}: {key}" for key in (first, *known)}, width=195
            )
            for kind, first, known in (
                ("Weighting", own.weighting, WEIGHTINGS),
                ("Comparison", own.comparison, COMPARISONS),
            )
        )
    (words.one if view == "word" else words.two)(lexicon, corpus.using(weighting, comparison))
