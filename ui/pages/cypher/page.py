"""Cypher: a read-only console, with a gallery, the schema and a history beside it."""

import json
from collections.abc import Iterator, Sequence
from typing import Any

import streamlit as st

from sensegraph import InputError, Lexicon, QueryError
from sensegraph.api import CypherSyntaxError, Example, Limits, QueryResult, Schema, as_text, counted
from sensegraph.base.lazy import lazy_imports
from sensegraph.base.markup import Html, link, shortened, tag
from sensegraph.drawing import network
from sensegraph.drawing.theme import relation_hue, tinted
from sensegraph.ui import caching, messages, navigation
from sensegraph.ui.display import framed, show, show_interactive
from sensegraph.ui.navigation import term_address
from sensegraph.ui.toolbar import as_typed, console_address, download_table

with lazy_imports(globals()):
    import pandas as pd

TITLE = "Cypher"
ICON = "terminal"
ORDER = 30

_REMEMBERED = 50
_DTYPES = {
    frozenset([bool]): "boolean",
    frozenset([int]): "Int64",
    frozenset([float]): "float64",
    frozenset([int, float]): "float64",
}
Typed = tuple[str, str]
"""A query and its parameters, as in the editor."""


@caching.shared
def _gallery(lexicon: Lexicon) -> list[Example]:
    return lexicon.gallery()


def warm(lexicon: Lexicon) -> None:
    lexicon.schema()
    for example in _gallery(lexicon)[:1]:
        _table(lexicon.query(*example.query))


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
        _show_reference(gallery, lexicon.schema(), list(reversed(history)), asked)
    with left, messages.errors_shown():
        try:
            _show_result(_run(lexicon, *asked, limits))
        except CypherSyntaxError as error:
            _point_at(error, asked[0])


def _editor(text: str, parameters: str) -> Limits:
    state = st.session_state
    navigation.fill({"cypher-text": text, "cypher-parameters": parameters})

    def submit() -> None:
        caching.forget("cypher")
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

    answer = caching.kept("cypher", lexicon, (text, parameters, limits), run)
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


def _show_result(result: QueryResult) -> None:
    def file(format: str) -> str:
        return as_text(result.columns, result.records(brief=format == "csv"), format)

    with st.container(horizontal=True, vertical_alignment="center", gap="xsmall", key="sg-result"):
        shown = "table"
        if result.nodes:
            views = {"graph": "Graph", "table": "Table"}
            order = views if result.relationships else reversed(views)
            shown = navigation.chosen_tab("view", {name: views[name] for name in order})
        took = f"{counted(len(result.rows), 'row')} in {result.seconds * 1000:,.0f} ms"
        show(tag("span", took, class_="sg-muted"))
        download_table("result", file)
    if result.notice:
        first = counted(len(result.rows), "row")
        more = "Narrow the query, or raise the rows under Limits."
        messages.notice(f"The result is cut short at {first}. {more}", kind="warning")
    if shown == "graph":
        drawn = network.legend(result), framed(network.picture(result, term_address))
        show_interactive(tag("div", drawn, class_="sg-network sg-card"), key="network")
    else:
        st.dataframe(_table(result), hide_index=True, placeholder="null", alt="The query's result")


def _table(result: QueryResult) -> "pd.DataFrame":
    """Return the result as a frame. A column of mixed types becomes text, as Arrow needs."""
    records = result.records(brief=True)
    columns = {}
    for name in result.columns:
        values = [record[name] for record in records]
        types = frozenset(type(value) for value in values if value is not None)
        # The browser's numbers are floats, which would round a longer whole number.
        exact = not any(type(value) is int and abs(value) > 2**53 for value in values)
        if exact and (dtype := _DTYPES.get(types)):
            columns[name] = pd.Series(values, dtype=dtype)
        else:
            columns[name] = pd.Series(map(_text, values), dtype="string")
    return pd.DataFrame(columns)


def _text(value: object) -> str | None:
    if value is None or isinstance(value, str):
        return value
    if isinstance(value, list) and all(isinstance(item, str) for item in value):
        return ", ".join(value)
    return json.dumps(value, ensure_ascii=False, default=str)


def _show_reference(
    gallery: Sequence[Example], schema: Schema, history: Sequence[Typed], present: Typed
) -> None:
    """Show the gallery, the schema and the history, each in a tab."""

    def opener(typed: Typed, *content: object) -> Html:
        return link(
            console_address(*typed), *content, aria_current="true" if typed == present else None
        )

    lists = {
        "Gallery": [
            opener(
                as_typed(example.query), tag("strong", example.title), tag("p", example.description)
            )
            for example in gallery
        ],
        "Schema": list(_schema(schema)),
        "History": [
            opener(typed, tag("code", shortened(" ".join(" ".join(typed).split()), 160)))
            for typed in history
        ],
    }
    for tab, items in zip(st.tabs(list(lists)), lists.values(), strict=True):
        with tab:
            show(tag("div", items, class_="sg-reference sg-scroll"))


def _schema(schema: Schema) -> Iterator[Html]:
    def row(name: Html, count: int, about: str) -> Html:
        top = tag("div", name, tag("small", f"{count:,}"), class_="sg-spread")
        return tag("div", top, tag("p", about))

    yield tag("h3", "Nodes")
    for node in schema.labels:
        yield row(tag("strong", f":{node.label}"), node.count, ", ".join(node.properties))
    yield tag("h3", "Relationships")
    for kind in schema.relationships:
        name = tag("strong", f":{kind.type}", style=tinted(relation_hue(kind.type)))
        backwards = f"; backwards, {kind.inverse}" * (
            kind.inverse not in (kind.name, f"{kind.name} (inverse)")
        )
        yield row(name, kind.count, f"{kind.start} → {kind.end}: {kind.name}{backwards}")
