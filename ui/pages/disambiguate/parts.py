"""What the views share: concordance lines and the choice of a corpus."""

from collections.abc import Callable, Sequence
from typing import BinaryIO, TypeVar

import streamlit as st

from sensegraph import InputError, Lexicon
from sensegraph.api.learning import Label, label_table
from sensegraph.api.records import as_text
from sensegraph.base.progress import collecting_notes
from sensegraph.ui import answers, downloads, messages
from sensegraph.ui.text import Html, tag

T = TypeVar("T")

_CORPORA = {"senseval": "Senseval", "semcor": "SemCor", "file": "Your file"}


def concordance(labels: Sequence[Label]) -> Html:
    lines = (
        tag(
            "div",
            tag("span", tag("bdi", label.left[-120:]), class_="left"),
            tag("b", label.word),
            tag("span", label.right[:120]),
            data_tip=f"{label.left} [{label.word}] {label.right}\n{label.evidence}".strip(),
        )
        for label in labels
    )
    return tag("div", lines, class_="wsd-lines")


def word_and_corpus(key: str, example: str, first: str) -> tuple[str, str, BinaryIO | None]:
    """The fields that say whose contexts to read, and from where."""
    word = st.text_input("Word", example, key=f"{key}-word", width=130)
    name = st.selectbox(
        "Corpus",
        _CORPORA,
        list(_CORPORA).index(first),
        format_func=_CORPORA.__getitem__,
        key=f"{key}-corpus",
        width=130,
        help="Senseval has line, hard, serve and interest. Your file is text, HTML, Markdown or "
        "Word, or a table with a column headed text, and perhaps sense and document.",
    )
    if name != "file":
        return word, name, None
    return word, name, st.file_uploader("File", key=f"{key}-file", width=330)


def corpus(name: str, file: BinaryIO | None) -> str | BinaryIO:
    if name != "file":
        return name
    if file is None:
        raise InputError("Choose a file first.")
    file.seek(0)
    return file


def learnt(name: str, lexicon: Lexicon, pressed: bool, learn: Callable[[], T]) -> T | None:
    """Return what `learn` gave when last `pressed`, and show what it took from the user's file."""

    def with_notes() -> tuple[T, list[str]]:
        with collecting_notes() as notes:
            return learn(), notes

    found, notes = answers.on_request(name, lexicon, pressed, with_notes) or (None, [])
    for note in notes:
        messages.notice(note)
    return found


def download(name: str, labels: Sequence[Label]) -> None:
    """Show the buttons that save `labels`, with all the user's rows and columns."""
    downloads.table(name, lambda format: as_text(*label_table(labels), format))
