"""Link: the synset of each of a visitor's labels, their tree, and two of them compared."""

from io import BytesIO
from typing import Any

import streamlit as st

from sensegraph import PARTS_OF_SPEECH, Lexicon
from sensegraph.base.lazy import lazy_imports
from sensegraph.ui import caching, inputs, memory, messages
from sensegraph.ui.display import show

with lazy_imports(globals()):
    from sensegraph.ui.pages.link import results

TITLE = "Link"
ICON = "account_tree"
ORDER = 27

_EXAMPLE = [
    *("Monitors", "Keyboards", "Mice", "Printers", "Speakers", "Laptops"),
    *("Office Chairs", "Desks", "Cabinets", "Hammers", "Files", "Cordless Drills"),
]
_MOST_COLUMNS = 200


def render(lexicon: Lexicon) -> None:
    left, right = st.columns([27, 73], gap="small")
    with right, st.container(gap="xsmall"), messages.errors_shown():
        with left, st.container(gap="xsmall"):
            file = _file(lexicon)
            options = _options(lexicon, file) if file else {}
        if file:
            results.render(lexicon, file, options)
        else:
            show(messages.empty("What do your labels mean?", "Upload or paste a list of them."))


def _file(lexicon: Lexicon) -> BytesIO | None:
    is_wordnet = lexicon.languages[0] == "eng" and bool(lexicon.synsets(["monitor.n.04"]))
    example = "\n".join(_EXAMPLE if is_wordnet else lexicon.example_words)
    label, height = "Labels: CSV, TSV, text or xlsx", 130 if memory.recall("link-file") else 290
    return inputs.upload_or_text(label, "link-file", "link-text", example, height)


def _options(lexicon: Lexicon, file: BytesIO) -> dict[str, Any]:
    """Show how to read the file, and return that as keywords. None leaves it to sensegraph."""
    key = f"link-{file.name}-{hash(file.getvalue())}"  # so that a new file starts afresh

    def choice(label: str, titles: dict[Any, str], key: str) -> Any:
        titles = {"": "Automatic"} | titles
        at = st.selectbox(
            label, titles, format_func=titles.__getitem__, **memory.field(key, among=titles)
        )
        return None if at == "" else at

    def preview(sheet: str | None) -> Any:
        def read() -> Any:
            return lexicon.preview_file(file, pairs=False, sheet=sheet, header=False)

        return caching.kept("link-preview", lexicon, (key, sheet), read, most=2)

    sheets = preview(None).sheets
    sheet = choice("Sheet", {its: its for its in sheets}, key) if len(sheets) > 1 else None
    widest: list[str] = max(
        preview(sheet).rows[:5], key=lambda row: sum(map(bool, row)), default=[]
    )
    columns = {str(at): f"{at}: {cell}" for at, cell in enumerate(widest[:_MOST_COLUMNS], 1)}
    columns["all"] = "Every cell"
    column = choice("Column", columns, f"{key}-{sheet}-column") if len(widest) > 1 else None
    first, second = st.columns(2, gap="xsmall")
    with first:
        header = choice("Header", {True: "Yes", False: "No"}, f"{key}-{sheet}-header")
    with second:
        pos = choice("Part of speech", dict(PARTS_OF_SPEECH), "link-pos")
    return {"sheet": sheet, "column": column, "header": header, "pos": pos}
