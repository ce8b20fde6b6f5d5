"""Roles: who did what to whom in a sentence."""

from collections.abc import Sequence

import streamlit as st

from sensegraph import DataError, Lexicon
from sensegraph.api.disambiguating import Choice
from sensegraph.api.labelling import COLUMNS, LabelledSentence
from sensegraph.ui import answers, downloads, messages
from sensegraph.ui.drawing.space import shortened
from sensegraph.ui.navigation import address, link
from sensegraph.ui.pages.roles import senses
from sensegraph.ui.pages.roles.spans import Links, card
from sensegraph.ui.text import counted, show, tag
from sensegraph.ui.text_box import check_length, text_box

TITLE = "Roles"
ICON = "theater_comedy"
ORDER = 70

LONGEST = 5000
"""Characters. Each verb repeats its sentence, so more would make a very long page."""

_EXAMPLES = {
    "An instrument": "Mary didn't slap the green witch with a frozen trout in the park.",
    "Active and passive": "John broke the window. The window was broken by John. The window broke.",
    "Several verbs": "The woman who bought the old house wants to sell it next year.",
    "A Penn tree": "(S (NP (NNP Doris)) (VP (VBD gave) (NP (NNP Cary)) (NP (DT the) (NN book))))",
}


def render(lexicon: Lexicon) -> None:
    with st.container(gap="xsmall"):
        text = text_box("English sentences, or a bracketed Penn tree")
        with st.container(horizontal=True, vertical_alignment="center", gap="xsmall"):
            examples = [
                link(address("roles", text=example), title, class_="sg-chip")
                for title, example in _EXAMPLES.items()
            ]
            show(tag("div", "Try", examples, class_="sg-chips sg-muted"))
            st.button("Label", type="primary")
    if text.strip():
        check_length(text, LONGEST, "roles")
        sentences = answers.kept("roles", lexicon, text, lambda: lexicon.roles(text))
        _results(lexicon, text, sentences)
    else:
        about = (
            "Finds each verb's PropBank roleset and arguments. The first use trains the labeller, "
            "which takes a minute or two, on a sample of the Penn Treebank that is for "
            "non-commercial use only."
        )
        show(messages.empty("Who did what to whom?", about))


def _results(lexicon: Lexicon, text: str, sentences: list[LabelledSentence]) -> None:
    slots = []
    for sentence in sentences:
        if sentence.predicates:
            slots.append((sentence, st.empty()))
        for note in sentence.notes:
            messages.notice(tag("em", shortened(senses.written(sentence), 70)), "\n", note)
    if rows := [row for sentence in sentences for row in sentence.records()]:
        verbs = sum(len(sentence.predicates) for sentence in sentences)
        summary = (
            f"{counted(verbs, 'verb')}, {counted(len(rows), 'argument')}. "
            "Learnt from a Penn Treebank sample that is for non-commercial use only."
        )
        with st.container(horizontal=True, vertical_alignment="center", gap="xsmall"):
            show(tag("p", summary, class_="sg-muted"))
            downloads.records("roles", COLUMNS, lambda: rows)

    def draw(links: Sequence[Links]) -> None:
        for (sentence, slot), its in zip(slots, links, strict=True):
            with slot:
                show(card(sentence, predicate, its) for predicate in sentence.predicates)

    def disambiguate() -> list[dict[int, Choice]]:
        draw([{}] * len(slots))  # the roles can be read while the senses are found
        return senses.disambiguated(lexicon, labelled)

    labelled = [sentence for sentence, _ in slots]
    try:
        chosen = answers.kept("role-senses", lexicon, text, disambiguate)
    except DataError as error:
        messages.notice(f"Each word leads to all its senses, not to the one it has here. {error}")
        chosen = [{}] * len(slots)
    draw([senses.links(lexicon, *both) for both in zip(labelled, chosen, strict=True)])
