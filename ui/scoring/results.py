"""The results of each view of the Score page."""

from io import BytesIO
from typing import Any

import pandas as pd
import streamlit as st

from sensegraph import InputError, Lexicon
from sensegraph.api.frames import with_row_names
from sensegraph.api.scoring import read_terms
from sensegraph.ui import frames, messages
from sensegraph.ui.scoring import charts
from sensegraph.ui.text import counted, show, tag

MOST_MATRIX_TERMS = 2000
MOST_DRAWN = 120


def render(lexicon: Lexicon, view: str, file: BytesIO, options: dict[str, Any]) -> None:
    compute, draw = _VIEWS[view]
    # Kept, so that a download or a choice among the results scores nothing again.
    asked = lexicon, view, hash(file.getvalue()), options
    if st.session_state.get("scored", [None])[0] != asked:
        with messages.progress():
            st.session_state["scored"] = asked, compute(lexicon, file, **options)
    draw(st.session_state["scored"][1])


def _bar(summary: str, name: str, frame: pd.DataFrame) -> None:
    with st.container(horizontal=True, vertical_alignment="center", gap="xsmall"):
        show(tag("span", summary, class_="sg-muted"))
        frames.save_buttons(name, frame)


def _pairs(lexicon: Lexicon, file: BytesIO, **options: Any) -> tuple[pd.DataFrame, str]:
    chunks = list(lexicon.score_file(file, **options))
    tally = str(chunks[-1].attrs["tally"])
    scored = pd.concat(chunks)
    scored.attrs.clear()  # Streamlit would try to send them to the browser
    return scored, tally


def _draw_pairs(result: tuple[pd.DataFrame, str]) -> None:
    scored, tally = result
    more = f" The first {frames.MOST_SHOWN:,} are shown." * (len(scored) > frames.MOST_SHOWN)
    _bar(tally + more, "scores", scored)
    frames.table(scored, "The scored pairs", height=600)


def _matrix(lexicon: Lexicon, file: BytesIO, column: str | None, **options: Any) -> pd.DataFrame:
    terms = dict.fromkeys(read_terms(file, column=column))
    if len(terms) > MOST_MATRIX_TERMS:
        raise InputError(
            f"This page takes {MOST_MATRIX_TERMS:,} terms. For more, use `sensegraph matrix`."
        )
    matrix = lexicon.matrix(terms, cluster=True, **options)
    matrix.attrs["measure"] = lexicon.measures()[options["measure"]]
    return matrix


def _draw_matrix(matrix: pd.DataFrame) -> None:
    more = f"; the first {MOST_DRAWN} are drawn" * (len(matrix) > MOST_DRAWN)
    summary = f"{counted(len(matrix), 'term')}, with those that are alike together{more}."
    _bar(summary, "matrix", with_row_names(matrix))
    notes = [f"{term}: {note}" for term, note in matrix.attrs["notes"].items()]
    if notes:
        rest = f"and {len(notes) - 3:,} more" if len(notes) > 3 else None
        messages.notice([tag("div", line) for line in [*notes[:3], rest]], kind="warning")
    charts.heat_map(matrix.iloc[:MOST_DRAWN, :MOST_DRAWN], matrix.attrs["measure"])


def _ratings(lexicon: Lexicon, file: BytesIO, **options: Any) -> tuple[pd.DataFrame, pd.DataFrame]:
    found = lexicon.evaluate_similarity(file, **options)
    return found.summary.sort_values("spearman", ascending=False), found.pairs


def _draw_ratings(result: tuple[pd.DataFrame, pd.DataFrame]) -> None:
    summary, pairs = result
    _bar(f"{counted(len(pairs), 'rated pair')}, and the measures by agreement.", "scores", pairs)
    frames.table(summary.drop(columns="pairs"), "Each measure's agreement", height=212)
    measure = st.pills(
        "Measure to plot",
        summary["measure"],
        default=summary["measure"].iloc[0],
        required=True,
        label_visibility="collapsed",
    )
    charts.scatter(pairs, str(measure))


_VIEWS: dict[str, tuple[Any, Any]] = {
    "pairs": (_pairs, _draw_pairs),
    "matrix": (_matrix, _draw_matrix),
    "ratings": (_ratings, _draw_ratings),
}
