"""Showing the Cypher behind a view."""

import json
from collections.abc import Mapping

import streamlit as st

from sensegraph import Query
from sensegraph.ui.navigation import address, link
from sensegraph.ui.text import show, tag


def as_typed(query: Query) -> tuple[str, str]:
    """A query and its parameters, as the Cypher page's editor holds them."""
    values = json.dumps(query.parameters, ensure_ascii=False) if query.parameters else ""
    return query.text.strip(), values


def console_address(query: Query) -> str:
    """Of the Cypher page, running `query`."""
    text, values = as_typed(query)
    return address("cypher", query=text, parameters=values)


def show_cypher(queries: Mapping[str, Query], *, key: str = "cypher") -> None:
    """A button that shows queries under their titles, each with a link to the Cypher page."""
    with st.container(width="content"):
        _popover(queries, key)


@st.fragment
def _popover(queries: Mapping[str, Query], key: str) -> None:
    popover = st.popover("Cypher", icon=":material/code:", key=key, on_change="rerun")
    if not popover.open:
        return
    with popover, st.container(width=680):
        for title, query in queries.items():
            opener = link(console_address(query), "Open in the Cypher page")
            show(tag("div", tag("strong", title), opener, class_="sg-spread"))
            values = [
                f"// ${name} = {_shortened(json.dumps(value, ensure_ascii=False))}"
                for name, value in query.parameters.items()
            ]
            st.code("\n".join([*values, query.text]), language="cypher", wrap_lines=True)


def _shortened(text: str) -> str:
    return text if len(text) <= 160 else f"{text[:160]}…"
