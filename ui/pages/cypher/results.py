"""A query's answer, as a table or a graph."""

import json
from functools import partial
from typing import TYPE_CHECKING

import streamlit as st

from sensegraph.api.querying import QueryResult
from sensegraph.api.records import as_text
from sensegraph.ui import downloads, interactive, messages, navigation
from sensegraph.ui.drawing import network
from sensegraph.ui.text import counted, show, tag

if TYPE_CHECKING:
    import pandas as pd


def render(result: QueryResult) -> None:
    with st.container(horizontal=True, vertical_alignment="center", gap="xsmall", key="sg-result"):
        shown = "table"
        if result.nodes:
            views = {"graph": "Graph", "table": "Table"}
            order = views if result.relationships else reversed(views)
            shown = navigation.chosen_tab("view", {name: views[name] for name in order})
        took = f"{counted(len(result.rows), 'row')} in {result.seconds * 1000:,.0f} ms"
        show(tag("span", took, class_="sg-muted"))
        downloads.table("result", partial(_file, result))
    if result.notice:
        first = counted(len(result.rows), "row")
        more = "Narrow the query, or raise the rows under Limits."
        messages.notice(f"The result is cut short at {first}. {more}", kind="warning")
    if shown == "graph":
        interactive.show(
            tag("div", network.picture(result), class_="sg-network sg-card"), key="network"
        )
    else:
        st.dataframe(table(result), hide_index=True, placeholder="null", alt="The query's result")


def _file(result: QueryResult, format: str) -> str:
    return as_text(result.columns, result.records(brief=format == "csv"), format)


def table(result: QueryResult) -> "pd.DataFrame":
    """A column that is not of one plain type becomes text, as Arrow takes nothing else."""
    import pandas as pd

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


_DTYPES = {
    frozenset([bool]): "boolean",
    frozenset([int]): "Int64",
    frozenset([float]): "float64",
    frozenset([int, float]): "float64",
}


def _text(value: object) -> str | None:
    if value is None or isinstance(value, str):
        return value
    if isinstance(value, list) and all(isinstance(item, str) for item in value):
        return ", ".join(value)
    return json.dumps(value, ensure_ascii=False, default=str)
