"""Score: a file of pairs, a matrix of terms, or the measures against people's ratings."""

from io import BytesIO
from itertools import combinations
from typing import Any

import streamlit as st

from sensegraph import PARTS_OF_SPEECH, Lexicon
from sensegraph.base.lazy import lazy_imports
from sensegraph.ui import inputs, memory, messages, navigation
from sensegraph.ui.display import show

with lazy_imports(globals()):
    from sensegraph.ui.pages.score import preview, results

TITLE = "Score"
ICON = "table_chart"
ORDER = 25

_VIEWS = {"pairs": "Pairs", "matrix": "Matrix", "ratings": "Ratings"}
_HINTS = {
    "pairs": "Two terms a row",
    "matrix": "One term a row",
    "ratings": "Two terms and a rating a row",
}
_INVITATIONS = {
    "pairs": ("How alike is each pair?", "Upload or paste pairs of terms."),
    "matrix": ("Which terms go together?", "Upload or paste a list of terms."),
    "ratings": (
        "Which measure agrees with people?",
        "Upload or paste pairs with human ratings, such as SimLex-999 or WordSim-353.",
    ),
}


def render(lexicon: Lexicon) -> None:
    left, right = st.columns([33, 67], gap="small")
    with left, st.container(gap="xsmall"):
        view = navigation.chosen_tab("view", _VIEWS)
        file = _file(lexicon, view)
        options = _options(lexicon, view)
    with right, st.container(gap="xsmall"), messages.errors_shown():
        if file is None:
            show(messages.empty(*_INVITATIONS[view]))
            return
        if (choices := preview.choices(lexicon, view, file)) is not None:
            results.render(lexicon, view, file, options | choices)


def _file(lexicon: Lexicon, view: str) -> BytesIO | None:
    words = lexicon.example_words
    examples = {
        "pairs": "\n".join(f"{a}, {b}" for a, b in combinations(words, 2)),
        "matrix": "\n".join(words),
    }
    label = f"{_HINTS[view]}: CSV, TSV, text or xlsx"
    return inputs.upload_or_text(label, "score-file", f"score-{view}", examples.get(view, ""), 130)


def _options(lexicon: Lexicon, view: str) -> dict[str, Any]:
    """Show the choice of measures and options, and return them as keywords for the lexicon."""
    measures = lexicon.measures()
    options: dict[str, Any] = {}
    if view == "matrix":
        options["measure"] = st.selectbox(
            "Measure", measures, **memory.field("score-measure", "wup", among=measures)
        )
    else:
        usual = [name for name, measure in measures.items() if measure.by_default]
        options["measures"] = st.multiselect(
            "Measures",
            measures,
            placeholder="The usual",
            **memory.field("score-measures", usual, among=measures),
        )
    first, second = st.columns(2, gap="xsmall")
    classes, sources = ["any", *PARTS_OF_SPEECH.values()], list(lexicon.ic_sources())
    pos = first.selectbox("Part of speech", classes, **memory.field("score-pos", "any"))
    options["pos"] = None if pos == "any" else pos
    options["ic"] = second.selectbox(
        "Information content", sources, **memory.field("score-ic", sources[0], among=sources)
    )
    return options
