"""What the views share: addresses, bars, concordance lines and the choice of a corpus."""

from collections.abc import Sequence
from dataclasses import asdict
from typing import BinaryIO

import streamlit as st

from sensegraph import InputError
from sensegraph.api.learning import Label
from sensegraph.ui import downloads, navigation
from sensegraph.ui.text import Html, tag
from sensegraph.ui.theme import HUES, variable

_CORPORA = {"senseval": "Senseval", "semcor": "SemCor", "file": "Your file"}


def href(**changes: str | None) -> str:
    """The present view with some parameters changed."""
    return navigation.address("disambiguate", **{**navigation.parameters(), **changes})


def bar(share: float) -> Html:
    track = tag("span", tag("i", style=f"width:{share:.1%}"), class_="wsd-bar")
    return tag("span", track, f"{share:.0%}", class_="wsd-share")


def hue(position: int) -> str:
    """A style that gives an element the colour of a sense."""
    return f"--hue:{variable(HUES[position % len(HUES)])}"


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


def word_and_corpus(key: str) -> tuple[str, str, BinaryIO | None]:
    """The fields that say whose contexts to read, and from where."""
    word = st.text_input("Word", "line", key=f"{key}-word", width=130)
    name = st.selectbox(
        "Corpus",
        _CORPORA,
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


def download_labels(name: str, labels: Sequence[Label]) -> None:
    downloads.table(name, Label.__slots__, [asdict(label) for label in labels])
