"""Data frames on a page: as a table, and as files to save."""

from collections.abc import Mapping
from functools import partial
from typing import TYPE_CHECKING

import streamlit as st

from sensegraph.ui import downloads
from sensegraph.ui.text import Html, tag

if TYPE_CHECKING:
    from pandas import DataFrame

MOST_SHOWN = 10_000


def table(frame: "DataFrame", description: str, height: int | None = None) -> None:
    """Of the first `MOST_SHOWN` rows."""
    scores = {
        str(name): st.column_config.NumberColumn(format="%.3f")
        for name, values in frame.select_dtypes(float).items()
        if (values.dropna() % 1).any()
    }
    st.dataframe(
        frame[:MOST_SHOWN],
        hide_index=True,
        placeholder="",
        column_config=scores,
        height=min(height, 35 * len(frame) + 38) if height else "content",
        alt=description,
    )


def save_buttons(name: str, frame: "DataFrame") -> None:
    """Of every row. Cells that a spreadsheet would run stay text."""
    from sensegraph.api.frames import encoded

    def content(format: str) -> bytes:
        return b"".join(encoded([frame], format))

    for format in ("csv", "json"):
        downloads.button(format.upper(), name, format, partial(content, format))


def ranking(rows: Mapping[Html, tuple[float, object]]) -> Html:
    """Labels, each with a bar for its value and a remark."""
    finite = [value for value, _ in rows.values() if abs(value) != float("inf")]
    largest = max(map(abs, finite), default=0) or 1
    lines = [
        tag(
            "div",
            tag("span", label),
            tag("div", tag("i", style=f"width:{min(abs(value) / largest, 1):.0%}")),
            tag("b", f"{value:.3f}".replace("inf", "∞")),
            tag("small", remark),
        )
        for label, (value, remark) in rows.items()
    ]
    return tag("div", lines, class_="sg-ranking")
