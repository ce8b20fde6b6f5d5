"""Roles: who did what to whom in a sentence."""

from operator import add

import streamlit as st

from sensegraph import Lexicon
from sensegraph.api.labelling import COLUMNS, LabelledSentence
from sensegraph.ui import downloads, messages
from sensegraph.ui.drawing.space import shortened
from sensegraph.ui.labelling.spans import card
from sensegraph.ui.navigation import address, link
from sensegraph.ui.text import counted, show, tag

TITLE = "Roles"
ICON = ":material/theater_comedy:"
ORDER = 70

LONGEST = 5000
"""In characters: the text is part of the address, and each verb repeats its sentence."""

_EXAMPLES = {
    "An instrument": "Mary didn't slap the green witch with a frozen trout in the park.",
    "Active and passive": "John broke the window. The window was broken by John. The window broke.",
    "Several verbs": "The woman who bought the old house wants to sell it next year.",
    "A Penn tree": "(S (NP (NNP Doris)) (VP (VBD gave) (NP (NNP Cary)) (NP (DT the) (NN book))))",
}


def render(lexicon: Lexicon) -> None:
    text = st.query_params.get("text", "")[:LONGEST]
    _editor(text)
    if not text.strip():
        about = (
            "Finds each verb's PropBank roleset and arguments. The first use trains the labeller, "
            "which takes a minute or two, on a sample of the Penn Treebank that is for "
            "non-commercial use only."
        )
        show(tag("div", tag("h2", "Who did what to whom?"), tag("p", about), class_="sg-empty"))
        return
    with messages.errors_shown():
        with messages.progress():
            sentences = lexicon.roles(text)
        _results(lexicon, sentences)


def _editor(text: str) -> None:
    state = st.session_state
    if state.get("roles-shown") != text or "roles-text" not in state:
        state["roles-shown"] = state["roles-text"] = text

    def submit() -> None:
        st.query_params["text"] = state["roles-text"]

    with st.form("roles", border=False), st.container(gap="xsmall"):
        st.text_area(
            "Sentences",
            key="roles-text",
            height=76,
            max_chars=LONGEST,
            placeholder="English sentences, or a bracketed Penn tree",
            label_visibility="collapsed",
        )
        with st.container(horizontal=True, vertical_alignment="center", gap="xsmall"):
            examples = [
                link(address("roles", text=example), title, class_="sg-chip")
                for title, example in _EXAMPLES.items()
            ]
            show(tag("div", tag("span", "Try", class_="sg-muted"), examples, class_="sg-chips"))
            st.form_submit_button("Label", type="primary", on_click=submit, help="Ctrl+Enter")


def _results(lexicon: Lexicon, sentences: list[LabelledSentence]) -> None:
    for sentence in sentences:
        if sentence.predicates:
            show(card(lexicon, sentence, predicate) for predicate in sentence.predicates)
        for note in sentence.notes:
            text = "".join(map(add, sentence.words, sentence.spaces))
            messages.notice(tag("em", shortened(text, 70)), "\n", note)
    if rows := [row for sentence in sentences for row in sentence.records()]:
        verbs = sum(len(sentence.predicates) for sentence in sentences)
        summary = (
            f"{counted(verbs, 'verb')}, {counted(len(rows), 'argument')}. "
            "Learnt from a Penn Treebank sample that is for non-commercial use only."
        )
        with st.container(horizontal=True, vertical_alignment="center", gap="xsmall"):
            show(tag("p", summary, class_="sg-muted"))
            downloads.table("roles", COLUMNS, rows)
