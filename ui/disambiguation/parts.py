"""What the views share: concordance lines and the choice of a corpus."""

from collections.abc import Sequence
from typing import BinaryIO

import streamlit as st

from sensegraph import InputError
from sensegraph.api.learning import Label
from sensegraph.ui.text import Html, tag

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
        help="Senseval has line, hard, serve and interest. Your file is plain text, or a table "
        "with a column headed text, and perhaps sense and document.",
    )
    if name != "file":
        return word, name, None
    kinds = ["txt", "csv", "tsv", "xlsx"]
    return word, name, st.file_uploader("File", kinds, key=f"{key}-file", width=330)


def corpus(name: str, file: BinaryIO | None) -> str | BinaryIO:
    if name != "file":
        return name
    if file is None:
        raise InputError("Choose a file first.")
    file.seek(0)
    return file
