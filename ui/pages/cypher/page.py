"""Cypher: a read-only console, with a gallery, the schema and a history beside it."""

import json
from typing import Any

import streamlit as st

from sensegraph import InputError, Lexicon, QueryError
from sensegraph.api.querying import CypherSyntaxError, Example, Limits, QueryResult
from sensegraph.ui import answers, messages, navigation
from sensegraph.ui.pages.cypher import reference, results
from sensegraph.ui.queries import as_typed
from sensegraph.ui.text import show, tag

TITLE = "Cypher"
ICON = "terminal"
ORDER = 30

_REMEMBERED = 50


@answers.shared
def _gallery(lexicon: Lexicon) -> list[Example]:
    return lexicon.gallery()


def warm(lexicon: Lexicon) -> None:
    lexicon.schema()
    for example in _gallery(lexicon)[:1]:
        results.table(lexicon.query(*example.query))


def render(lexicon: Lexicon) -> None:
    gallery = _gallery(lexicon)
    if "query" in st.query_params:
        asked = st.query_params["query"], st.query_params.get("parameters", "")
    else:
        asked = as_typed(gallery[0].query)
    history: dict[tuple[str, str], None] = st.session_state.setdefault("history", {})
    if asked[0].strip():
        history.pop(asked, None)
        history[asked] = None
    if len(history) > _REMEMBERED:
        del history[next(iter(history))]

    left, right = st.columns([72, 28], gap="small")
    with left:
        limits = _editor(*asked)
    with right:
        reference.render(gallery, lexicon.schema(), list(reversed(history)), asked)
    with left, messages.errors_shown():
        try:
            results.render(_run(lexicon, *asked, limits))
        except CypherSyntaxError as error:
            _point_at(error, asked[0])


def _editor(text: str, parameters: str) -> Limits:
    state = st.session_state
    navigation.fill({"cypher-text": text, "cypher-parameters": parameters})

    def submit() -> None:
        answers.forget("cypher")
        # An empty query would be left out of the address, and bring back the first example.
        query = state["cypher-text"] or " "
        navigation.change(query=query, parameters=state["cypher-parameters"], view=None)

    with st.form("editor", border=False), st.container(gap="xsmall"):
        st.text_area("Query", key="cypher-text", label_visibility="collapsed")
        with st.container(horizontal=True, gap="xsmall"):
            st.text_input(
                "Parameters",
                key="cypher-parameters",
                placeholder='Parameters, as JSON: {"word": "dog"}',
                label_visibility="collapsed",
            )
            with st.popover("Limits"):
                limits = _limits()
            st.form_submit_button(
                "Run",
                type="primary",
                icon=":material/play_arrow:",
                on_click=submit,
                help="Ctrl+Enter",
            )
    return limits


def _limits() -> Limits:
    usual = Limits()
    show(tag("p", "Queries only read. These limits hold from the next run.", class_="sg-muted"))
    return Limits(
        st.number_input("Seconds", 0.001, value=float(usual.seconds), step=5.0, format="%g"),
        st.number_input("Megabytes of memory", 1, value=usual.megabytes, step=256),
        st.number_input("Rows", 1, value=usual.rows, step=1000),
    )


def _parameters(text: str) -> dict[str, Any]:
    try:
        values = json.loads(text.strip() or "{}")
    except (ValueError, RecursionError) as error:
        raise InputError(
            f'The parameters are not JSON ({error}). Write them like {{"word": "dog"}}.'
        ) from error
    if not isinstance(values, dict):
        raise InputError('The parameters need names. Write them like {"word": "dog"}.')
    return values


def _run(lexicon: Lexicon, text: str, parameters: str, limits: Limits) -> QueryResult:
    def run() -> QueryResult | QueryError:
        try:
            with st.spinner("Running", show_time=True):
                return lexicon.query(text, _parameters(parameters), limits=limits)
        except QueryError as error:  # kept too, as it can take the whole time limit
            return error

    answer = answers.kept("cypher", lexicon, (text, parameters, limits), run)
    if isinstance(answer, QueryError):
        raise answer
    return answer


def _point_at(error: CypherSyntaxError, text: str) -> None:
    line = "".join(text.splitlines()[error.line - 1 : error.line])
    at = error.column - 1
    spot = tag("mark", line[at : at + 1] or " ")
    messages.notice(
        str(error), tag("pre", line[:at][-200:], spot, line[at + 1 :][:200]), kind="error"
    )
