"""Building a corpus from uploads and named texts."""

from io import BytesIO
from typing import BinaryIO

import streamlit as st

from sensegraph import Lexicon
from sensegraph.api.counting import COMPARISONS, CONTEXTS, GLOSSES, WEIGHTINGS, Options
from sensegraph.base.progress import collecting_notes
from sensegraph.ui import messages
from sensegraph.ui.navigation import address, link

_NAMED = {GLOSSES: "the glosses", "brown": "Brown (non-commercial use)", "reuters": "Reuters"}


def render(lexicon: Lexicon) -> None:
    with st.form("build"):
        left, right = st.columns(2, gap="medium")
        uploads = left.file_uploader(
            "Your texts: plain, HTML, Markdown or Word", accept_multiple_files=True
        )
        typed = left.text_area("Or paste some", height=150)
        named = left.pills(
            "Together with", _NAMED, selection_mode="multi", format_func=_NAMED.__getitem__
        )
        name = right.text_input("Name", "mine")
        first, second = right.columns(2, gap="xsmall")
        options = {
            "context": first.selectbox("Context", CONTEXTS),
            "window": second.number_input("Window", 1, 100, Options.window),
            "weighting": first.selectbox("Weighting", WEIGHTINGS),
            "comparison": second.selectbox("Comparison", COMPARISONS),
        }
        replace = right.checkbox("Replace a corpus of this name")
        submitted = right.form_submit_button("Build", type="primary")
    if not submitted:
        return
    sources: list[str | BinaryIO] = [
        *uploads,
        *([BytesIO(typed.encode())] if typed.strip() else []),
        *named,
    ]
    with messages.progress(), collecting_notes() as notes:
        corpus = lexicon.build_corpus(name, sources, replace=replace, **options)
    messages.notice(
        *(f"{note} " for note in notes),
        f"Counted {corpus.size:,} words. ",
        link(address("corpus", corpus=name.lower()), "Look at its neighbours"),
        f", or choose corpus:{name.lower()} as a measure or as information content.",
    )
