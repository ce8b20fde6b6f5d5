"""Sense entropy: the most ambiguous words, and the cues that settle one."""

from typing import TYPE_CHECKING

import streamlit as st

from sensegraph import Lexicon
from sensegraph.ui import answers, messages, navigation
from sensegraph.ui.navigation import changed, link
from sensegraph.ui.rankings import panel, ranking
from sensegraph.ui.text import counted, join

if TYPE_CHECKING:
    from pandas import DataFrame

_LISTED = 14


@answers.shared
def _most_ambiguous(lexicon: Lexicon) -> "DataFrame":
    return lexicon.most_ambiguous(_LISTED)


def render(lexicon: Lexicon) -> None:
    ranked = _most_ambiguous(lexicon)
    if ranked.empty:
        messages.notice("Sense entropy needs tag counts, and this wordnet has none.")
        return
    with st.columns([42, 58])[0]:
        word = navigation.text_field("Word", "a", ranked["word"][0])
    left, right = st.columns([58, 42])
    with right:
        rows = {
            link(changed(a=other), other): (bits, f"{counted(senses, 'sense')} seen")
            for other, bits, senses, _ in ranked.itertuples(index=False)
        }
        panel("The most ambiguous words", "Sense entropy, in bits.", ranking(rows))
    with left, messages.errors_shown():
        _cues(lexicon, word)


def _cues(lexicon: Lexicon, word: str) -> None:
    bits = lexicon.sense_entropy(word)
    if not bits:
        reason = "was never tagged" if bits is None else "was tagged in one sense only"
        panel(f"“{word}” {reason}", "So no feature of its contexts can settle its sense.", None)
        return
    with messages.progress():
        cues = lexicon.sense_cues(word, k=_LISTED)
    rows = {
        join(feature): (information, f"{counted(count, 'time')}, most often with {synset}")
        for feature, information, count, synset in cues.itertuples(index=False)
    }
    panel(
        f"What settles the {bits:.2f} bits of “{word}”",
        "Each feature's mutual information with the sense in SemCor, in bits.",
        ranking(rows) if rows else "SemCor has one of its senses at most.",
    )
