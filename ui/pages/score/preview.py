"""The Score page's preview of a table, in which its sheet, header and columns can be changed."""

from io import BytesIO
from typing import Any

import pandas as pd
import streamlit as st

from sensegraph import Lexicon
from sensegraph.api import EVERY_COLUMN, Preview
from sensegraph.base.markup import tag
from sensegraph.ui import caching, memory
from sensegraph.ui.display import show

_ROLES = {
    "pairs": ["First term", "Second term"],
    "matrix": ["Terms"],
    "ratings": ["First term", "Second term", "Rating"],
}
_HEADERS = {True: "Yes", False: "No"}
_ROWS = 3
_ROW_HEIGHT = 27
_MOST_COLUMNS = 200
"""How many of a table's columns are shown and offered."""


def choices(lexicon: Lexicon, view: str, file: BytesIO) -> dict[str, Any] | None:
    """Show the preview. Return keywords for reading the file, or None until all are chosen.

    Only what the user has changed is returned, so that the rest is read as the commands read it.
    """
    # A widget's key holds all that its default depends on, so a new file starts afresh.
    key = f"table-{view}-{file.name}-{hash(file.getvalue())}"
    said: dict[str, Any] = {}

    def preview() -> Preview:
        def read() -> Preview:
            return lexicon.preview_file(file, pairs=view != "matrix", **said)

        return caching.kept("preview", lexicon, (key, dict(said)), read, most=4)

    controls = st.container(horizontal=True, gap="xsmall")
    found = preview()
    if len(found.sheets) > 1:
        sheet = controls.selectbox("Sheet", found.sheets, **memory.field(key, found.sheet))
        if sheet != found.sheet:
            said["sheet"], key = sheet, f"{key}-{sheet}"
            found = preview()
    header = controls.selectbox(
        "Header",
        _HEADERS,
        format_func=_HEADERS.__getitem__,
        placeholder="Choose",
        **memory.field(f"{key}-header", found.header),
    )
    if header != found.header:
        said["header"], key = header, f"{key}-{header}"
        found = preview()
    if not found.rows:
        return said  # reading the file will say what is wrong with it

    roles = _ROLES[view]
    names = {
        str(number): f"{number}: {heading}" if heading else f"Column {number}"
        for number, heading in enumerate(found.headings[:_MOST_COLUMNS], 1)
    }
    offered = names | ({EVERY_COLUMN: "Every cell"} if view == "matrix" else {})
    guesses = [EVERY_COLUMN if at is None else str(at + 1) for at in found.columns[: len(roles)]]
    columns = [
        controls.selectbox(
            role,
            offered,
            format_func=offered.__getitem__,
            placeholder="Choose",
            **memory.field(f"{key}-{role}", guess if guess in offered else None, among=offered),
        )
        for role, guess in zip(roles, [*guesses, "", "", ""], strict=False)
    ]
    st.dataframe(
        pd.DataFrame(found.rows[:_ROWS])
        .reindex(columns=range(len(names)))
        .set_axis(list(names.values()), axis=1),
        hide_index=True,
        placeholder="",
        row_height=_ROW_HEIGHT,
        alt="The first rows of the table",
    )
    if header is None:
        show(tag("div", "The first row may be a header or data. Choose which.", role="status"))
        return None
    if open_roles := [role for role, column in zip(roles, columns, strict=True) if not column]:
        show(tag("div", f"Choose a column for: {', '.join(open_roles)}.", role="status"))
        return None
    if columns != guesses:
        said |= {"column": columns[0]} if view == "matrix" else {"columns": columns}
    return said
