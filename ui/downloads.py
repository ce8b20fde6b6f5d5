"""Buttons that save results. A file is made only when its button is pressed."""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import asdict, fields
from functools import partial
from typing import TYPE_CHECKING, Any

import streamlit as st

from sensegraph.api.browsing import EDGE_COLUMNS, edge_records, graphml
from sensegraph.api.records import as_text

if TYPE_CHECKING:
    import networkx as nx

Record = Mapping[str, object]

_TYPES = {"csv": "text/csv", "json": "application/json", "graphml": "application/graphml+xml"}


def file_stem(name: str) -> str:
    """`name`, fit for any file system."""
    return re.sub(r"[^\w.-]+", "_", name).strip("._")[:80] or "sensegraph"


def _button(label: str, name: str, extension: str, content: Callable[[], str | bytes]) -> None:
    """`content` runs later and on another thread, so it must not call Streamlit."""
    st.download_button(
        label,
        content,
        file_name=f"{file_stem(name)}.{extension}",
        mime=_TYPES[extension],
        key=f"download-{label}-{name}",
        on_click="ignore",
        icon=":material/download:",
    )


def table(name: str, content: Callable[[str], str | bytes]) -> None:
    """CSV and JSON. `content` takes the format."""
    for format in ("csv", "json"):
        _button(format.upper(), name, format, partial(content, format))


def records(name: str, columns: Sequence[str], rows: Callable[[], Iterable[Record]]) -> None:
    """Cells that a spreadsheet would run stay text."""
    table(name, lambda format: as_text(columns, list(rows()), format))


def dataclasses(name: str, kind: type, items: Iterable[Any]) -> None:
    records(name, [field.name for field in fields(kind)], lambda: map(asdict, items))


def graph(name: str, build: "Callable[[], nx.DiGraph[str]]") -> None:
    """GraphML, and the edges as CSV. A picture has its own button for PNG."""
    with st.popover("Export", icon=":material/download:"), st.container(horizontal=True):
        _button("GraphML", name, "graphml", lambda: graphml(build()))
        _button("CSV", name, "csv", lambda: as_text(EDGE_COLUMNS, edge_records(build()), "csv"))
