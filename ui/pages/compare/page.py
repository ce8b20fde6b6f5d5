"""Compare: every measure for two terms, with its working; or the subsumer of several."""

from functools import partial

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from sensegraph import (
    Comparison,
    DataError,
    InputError,
    Lexicon,
    Score,
    Term,
    UnknownTermError,
)
from sensegraph.ui import answers, interactive, messages, navigation
from sensegraph.ui.drawing.space import shortened
from sensegraph.ui.navigation import changed
from sensegraph.ui.pages.compare import nearest, scores, several, working
from sensegraph.ui.pages.compare.heat_map import heat_map
from sensegraph.ui.queries import show_cypher
from sensegraph.ui.search_box import search_box
from sensegraph.ui.text import counted, show

TITLE = "Compare"
ICON = "compare_arrows"
ORDER = 20

_MODES = {"pair": "Two terms", "several": "Several terms"}
_VIEWS = {
    "working": "Working",
    "senses": "Sense by sense",
    "formulas": "Formulas",
    "nearest": "Nearest",
}


def render(lexicon: Lexicon) -> None:
    left, right = st.columns([38, 62], gap="small")
    left = left.container(gap="xsmall", key="sg-terms")
    with left, st.container(horizontal=True, vertical_alignment="center"):
        mode = navigation.chosen_tab("mode", _MODES)
        sources = {name: f"IC: {name}" for name in lexicon.ic_sources()}
        ic = navigation.select("Information content", "ic", sources, width=150)
    bar = right.container(
        horizontal=True,
        vertical_alignment="center",
        horizontal_alignment="right",
        gap="xsmall",
        key="sg-bar",
    )
    if mode == "several":
        several.render(lexicon, ic, left, bar, right)
        return
    examples = (lexicon.example_words * 2 or ["", ""])[:2]
    with left:
        first, second = (_side(lexicon, *side) for side in zip("ab", examples, strict=True))
    with right, messages.errors_shown():
        if first and second:
            _pair(lexicon, first, second, ic, left, bar)


def _side(lexicon: Lexicon, side: str, example: str) -> tuple[Term, str] | None:
    """The controls of one term. Returns it, and what to score: itself, or its chosen sense."""
    text = st.query_params.get(side, "").strip() or example
    ordinal = "First" if side == "a" else "Second"
    box, choice = st.columns([9, 11], gap="xsmall")
    with box:
        search_box(f"{ordinal} term", side, text, resets=[f"sense_{side}"])
    try:
        term = lexicon.term(text)
    except UnknownTermError as error:
        near = messages.unknown_term(error, lambda word: changed(**{side: word}))
        messages.notice(*near, kind="error")
        return None
    read = lexicon.synsets(term.synsets)
    titles = {id_: shortened(f"{id_}: {read[id_].definition}", 90) for id_ in term.synsets}
    if len(titles) > 1:
        titles = {"": f"Best of {counted(len(titles), 'sense')}"} | titles
    with choice:
        sense = navigation.select(f"{ordinal} sense", f"sense_{side}", titles)
    return term, sense or text


def _compared(lexicon: Lexicon, a: str, b: str, ic: str, extra: str | None) -> Comparison:
    """By the `extra` measure, or else by the default ones."""
    question = a, b, ic, extra, answers.corpora(lexicon, [ic, extra or ""])
    compare = partial(lexicon.similarity, a, b, ic=ic, measures=extra)
    return answers.kept("comparisons", lexicon, question, compare, most=16)


def _scores(lexicon: Lexicon, a: str, b: str, ic: str, also: list[str]) -> dict[str, Score]:
    found = dict(_compared(lexicon, a, b, ic, None))
    for name in also:
        try:
            found |= _compared(lexicon, a, b, ic, name)
        except (DataError, InputError) as error:  # it may need a model that is not here
            found[name] = Score(name, None, a, b, note=str(error))
    return found


def _pair(
    lexicon: Lexicon,
    first: tuple[Term, str],
    second: tuple[Term, str],
    ic: str,
    left: DeltaGenerator,
    bar: DeltaGenerator,
) -> None:
    name = st.query_params.get("measure", "")
    asked = {name, *st.query_params.get_all("also")}
    measures = lexicon.measures()
    also = [key for key, measure in measures.items() if key in asked and not measure.by_default]
    found = _scores(lexicon, first[1], second[1], ic, also)
    if name not in found:
        name = next((key for key in ("wup", *found) if found[key].score is not None), "wup")
    score, measure = found[name], measures[name]
    with left:
        read = lexicon.synsets([score.a, score.b])
        # A measure of whole words, or one with no score, names no senses.
        pair = [read[score.a], read[score.b]] if {score.a, score.b} <= set(read) else []
        show(scores.table(measures, found, name, also), scores.definitions(pair))
    with bar:
        shown = navigation.chosen_tab("view", _VIEWS)

    queries = {measure.title: score.query} if score.query and shown != "nearest" else {}
    with st.container(key="sg-working", gap="xsmall"), messages.errors_shown():
        if shown != "formulas":
            show(working.heading(measure))
        if shown == "working":
            queries |= working.render(lexicon, score, ic)
        elif shown == "formulas":
            working.formulas(found)
        elif shown == "nearest":
            interactive.show(nearest.lists(lexicon, [first[1], second[1]], name, ic), key="working")
        elif measure.of_words:
            show(messages.empty("This measure scores whole words, not pairs of senses"))
        else:
            extra = name if name in also else None
            words = _compared(lexicon, first[0].text, second[0].text, ic, extra)
            interactive.show(heat_map(lexicon, words, name, (score.a, score.b)), key="working")
    if queries:
        with bar:
            show_cypher(queries)
