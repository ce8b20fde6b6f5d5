"""Explore: a word's senses, and the graph around each."""

import re
from dataclasses import replace

import streamlit as st

from sensegraph import Lexicon, Query, Sense, Term, UnknownTermError, language_name
from sensegraph.api.browsing import word_id
from sensegraph.ui import downloads, interactive, messages, navigation
from sensegraph.ui.navigation import address, link, term_link
from sensegraph.ui.pages.explore import below, graph, relations, senses, translations, tree
from sensegraph.ui.pages.explore.pane import Pane
from sensegraph.ui.pages.explore.state import VIEWS, State
from sensegraph.ui.queries import show_cypher
from sensegraph.ui.search_box import search_box
from sensegraph.ui.text import Html, counted, separated, show, spaced, tag

TITLE = "Explore"
ICON = "hub"
ORDER = 10

_PARAMETERS = ("q", "definition", "sense", "node", "do", "hide")
_REMEMBERED = 30
_QUALIFIED = re.compile(r"(?<=.)@(\w+)$")


def render(lexicon: Lexicon) -> None:
    wanted = st.query_params.get("definition", "").strip()
    left, right = st.columns([33, 67], gap="small")
    with left:
        shown = wanted or st.query_params.get("q", "")
        label = "Search a word, synset or definition"
        search_box(label, "q", shown, resets=_PARAMETERS, definitions=True)
    if wanted:
        _definitions(lexicon, wanted, right)
        return
    state = State.read(next(iter(lexicon.example_words), ""))
    try:
        term = lexicon.term(state.term)
    except UnknownTermError as error:
        _unknown(lexicon, state, error)
        return

    word, listed = _word_and_senses(lexicon, term)
    known = [sense.synset for sense in listed]
    sense = state.sense if state.sense in known else term.synsets[0]
    state = replace(state, sense=sense, node=next(iter(lexicon.synsets([state.node])), sense))
    foreign = any("@" in read for read in term.words)
    numbers = senses.numbered(listed, foreign=foreign)
    with left:
        translated = translations.listed(lexicon, word, term.words)
        # The tag counts are those of the wordnet's own words.
        entropy = None if foreign else lexicon.sense_entropy(word)
        heading = tag("header", _reading(term, word), senses.summary(word, listed, entropy, state))
        column = [
            _trail(state),
            heading,
            senses.sense_list(listed, numbers, state, translated),
        ]
        interactive.show(tag("div", column, class_="sg-column"), key="senses")

    if state.view == "senses":
        pane = tree.pane(lexicon, state, word, numbers)
    else:
        pane = {"graph": graph, "relations": relations, "below": below}[state.view].pane(
            lexicon, state
        )
    with right:
        _toolbar(state, pane, {"Senses": lexicon.senses_query(word)})
        interactive.show(tag("div", pane.markup, class_="sg-pane sg-card"), key="pane")


def _word_and_senses(lexicon: Lexicon, term: Term) -> tuple[str, list[Sense]]:
    """A term that names one synset is shown among the other senses of its word."""
    own = lexicon.senses(term.text)
    if own[0].lemma and not term.words:
        word = translations.own_word(lexicon, spaced(own[0].lemma))
        among = lexicon.senses(word)
        if any(sense.synset == own[0].synset for sense in among):
            return word, among
    return term.text, own


def _reading(term: Term, word: str) -> Html:
    """How the input was read, if that is not plain."""
    read = [_QUALIFIED.sub("", its) for its in term.words or [word]]
    typed, words = _QUALIFIED.sub("", term.text), ", ".join(read)
    code = next((found[1] for its in term.words if (found := _QUALIFIED.search(its))), None)
    language = tag("small", language_name(code), class_="sg-language") if code else None
    if word_id(words) == word_id(typed):
        return tag("h1", typed, language)
    if term.words or term.text != term.synsets[0]:
        return tag("h1", tag("span", typed, " → "), words, language)
    return tag("h1", words)


def _trail(state: State) -> Html | None:
    """The words visited before this one, the latest first, each as it was left."""
    visited = navigation.visited("terms")
    visited.pop(state.term, None)
    earlier = [link(href, term) for term, href in reversed(visited.items())]
    visited[state.term] = state.href()
    if len(visited) > _REMEMBERED:
        del visited[next(iter(visited))]
    if not earlier:
        return None
    icon = tag("i", data_icon="history", aria_hidden="true")
    return tag("nav", icon, earlier, class_="sg-trail", aria_label="Visited")


def _toolbar(state: State, pane: Pane, queries: dict[str, Query]) -> None:
    with st.container(horizontal=True, vertical_alignment="center", gap="xsmall"):
        show(navigation.tabs(VIEWS, state.view, lambda name: state.href(view=name)))
        downloads.graph(state.term if state.view == "senses" else state.sense, pane.graph)
        show_cypher(pane.queries | queries)


def _unknown(lexicon: Lexicon, state: State, error: UnknownTermError) -> None:
    elsewhere = link(address("explore", definition=state.term), "Search the definitions for it")
    others = [elsewhere, ", or try ", separated(map(term_link, lexicon.example_words)), "."]
    show(messages.empty(*messages.unknown_term(error, state.open), others, role="alert"))


def _definitions(lexicon: Lexicon, text: str, bar: st.delta_generator.DeltaGenerator) -> None:
    with messages.errors_shown():
        found = lexicon.search_definitions(text)
        number = counted(len(found.matches), "definition")
        with bar, st.container(horizontal=True, vertical_alignment="center"):
            show(
                f"The first {number}" if found.truncated else number, " with ", tag("strong", text)
            )
            show_cypher({"Definitions": found.query})
        show(senses.definition_matches(found))
