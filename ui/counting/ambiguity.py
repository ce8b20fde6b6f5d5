"""Sense entropy: the most ambiguous words, and the cues that settle one."""

from functools import lru_cache
from typing import TYPE_CHECKING

import streamlit as st

from sensegraph import Lexicon
from sensegraph.ui import messages, navigation
from sensegraph.ui.counting.panels import panel
from sensegraph.ui.frames import ranking
from sensegraph.ui.navigation import changed, link
from sensegraph.ui.text import counted, join

if TYPE_CHECKING:
    from pandas import DataFrame

_LISTED = 14


@lru_cache(maxsize=4)
def _most_ambiguous(lexicon: Lexicon) -> "DataFrame":
    return lexicon.most_ambiguous(_LISTED)


def render(lexicon: Lexicon) -> None:
    ranked = _most_ambiguous(lexicon)
    if ranked.empty:
        messages.notice("Sense entropy needs tag counts, and this wordnet has none.")
        return
    with st.columns([42, 58])[0]:
        word = navigation.text_field("Word", "a", ranked["word"][0])
    left, right = st.columns([42, 58])
    with left:
        rows = {
            link(changed(a=other), other): (bits, f"{counted(senses, 'sense')} seen")
            for other, bits, senses, _ in ranked.itertuples(index=False)
        }
        panel("The most ambiguous words", "Entropy of the senses, in bits.", ranking(rows))
    with right, messages.errors_shown():
        with messages.progress():
            bits, cues = lexicon.sense_entropy(word), lexicon.sense_cues(word, k=_LISTED)
        rows = {
            join(feature): (information, f"{counted(count, 'time')}, most often with {synset}")
            for feature, information, count, synset in cues.itertuples(index=False)
        }
        about = (
            f"Each feature's mutual information with the sense in SemCor, of {bits or 0:.2f} bits."
        )
        panel(
            f"What settles “{word}”",
            about,
            ranking(rows) if rows else "SemCor has one sense at most.",
        )
