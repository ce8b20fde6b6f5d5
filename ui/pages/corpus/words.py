"""One word's neighbours and likely hypernyms, and what two words share."""

from typing import TYPE_CHECKING

import streamlit as st

from sensegraph import Lexicon
from sensegraph.api.counting import COMPARISONS
from sensegraph.ui import navigation
from sensegraph.ui.navigation import changed, link, term_link
from sensegraph.ui.rankings import number, panel, ranking
from sensegraph.ui.text import counted, join, tag

if TYPE_CHECKING:
    from sensegraph.semantics.distributional.corpus import Corpus

_LISTED = 14


def one(lexicon: Lexicon, corpus: "Corpus") -> None:
    with st.columns([42, 58])[0]:
        word = navigation.text_field("Word", "a", _examples(lexicon, corpus)[0])
    near = corpus.neighbours(word, _LISTED)
    left, right = st.columns([42, 58])
    with left:
        rows = {
            link(changed(view="pair", a=word, b=other), other): (score, counted(count, "time"))
            for other, score, count in near.itertuples(index=False)
        }
        about = f"In {corpus.size:,} words. Choose one to see the contexts behind its score."
        panel("Neighbours", about, ranking(rows) if rows else "No other word shares a context.")
    with right:
        above = lexicon.likely_hypernyms(word, corpus, k=_LISTED)
        rows = {
            term_link(synset, data_tip=definition): (score, voters)
            for synset, score, voters, definition in above.itertuples(index=False)
        }
        about = "The noun synsets that gather more of its neighbours than their size predicts."
        panel("Likely hypernyms", about, ranking(rows) if rows else "Too few known neighbours.")


def two(lexicon: Lexicon, corpus: "Corpus") -> None:
    columns, examples = st.columns([21, 21, 58]), _examples(lexicon, corpus)
    with columns[0]:
        a = navigation.text_field("First word", "a", examples[0])
    with columns[1]:
        b = navigation.text_field("Second word", "b", examples[-1])
    shared = corpus.shared_contexts(a, b, _LISTED)
    left, right = st.columns([42, 58])
    with left:
        comparison = corpus.options.comparison
        score = tag("p", tag("strong", number(corpus.similarity(a, b))), class_="sg-total")
        panel("Similarity", f"By {comparison}: {COMPARISONS[comparison]}.", score)
        bits = {join(f"{x} ‖ {y}"): (corpus.divergence(x, y), "bits") for x, y in ((a, b), (b, a))}
        about = "The extra bits needed to code one word's contexts by the other's (KL)."
        panel("Divergence", about, ranking(bits))
    with right:
        rows = {
            join(context): (share, f"weights {x:.3g} and {y:.3g}")
            for context, share, x, y in shared.itertuples(index=False)
        }
        about = "What each adds to the score."
        panel("Shared contexts", about, ranking(rows) if rows else "They share none.")


def _examples(lexicon: Lexicon, corpus: "Corpus") -> list[str]:
    known = [word for word in lexicon.example_words if word in corpus.numbers]
    return known[:2] or corpus.counts.words[:2]
