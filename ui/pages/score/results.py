"""The results of each view of the Score page."""

from io import BytesIO
from typing import Any

import pandas as pd
import streamlit as st

from sensegraph import MEASURES, InputError, Lexicon, limits
from sensegraph.api import Agreement, counted, encoded, with_row_names
from sensegraph.base.markup import tag
from sensegraph.ui import caching, memory, messages
from sensegraph.ui.display import plain, show
from sensegraph.ui.pages.score import charts
from sensegraph.ui.toolbar import download_table

MOST_DRAWN = 120
MOST_SHOWN = 10_000

_ROW = 27
_MOST_NOTES = 10


def render(lexicon: Lexicon, view: str, file: BytesIO, options: dict[str, Any]) -> None:
    """Score `file` as the view asks, unless the result is kept, and show it."""
    compute, draw = _VIEWS[view]
    named = [options["ic"], options.get("measure", ""), *options.get("measures", ())]
    # Python remembers the hash of the bytes, which an upload shares between runs.
    question = view, file.name, hash(file.getvalue()), options, caching.corpora(lexicon, named)
    file.seek(0)
    draw(caching.kept("scores", lexicon, question, lambda: compute(lexicon, file, **options)))


def _bar(account: str, summary: str, name: str, frame: pd.DataFrame) -> None:
    show(tag("div", account, class_="sg-muted"))
    with st.container(horizontal=True, vertical_alignment="center", gap="xsmall", wrap=False):
        show(tag("span", summary, class_="sg-muted"))
        download_table(name, lambda format: b"".join(encoded([frame], format)))


def _table(frame: pd.DataFrame, description: str, rows: int) -> None:
    """Show `frame`, at a height that fits at most `rows` rows."""
    scores = {
        str(name): st.column_config.NumberColumn(format="%.3f")
        for name, values in frame.select_dtypes(float).items()
        if (values.dropna() % 1).any()
    }
    st.dataframe(
        frame,
        hide_index=True,
        placeholder="",
        column_config=scores,
        row_height=_ROW,
        height=_ROW * min(len(frame), rows) + 36,
        alt=description,
    )


def _pairs(lexicon: Lexicon, file: BytesIO, **options: Any) -> tuple[pd.DataFrame, str, str]:
    chunks = list(lexicon.score_file(file, **options))
    account, tally = (str(chunks[-1].attrs[name]) for name in ("account", "tally"))
    scored = pd.concat(chunks)
    scored.attrs.clear()  # Streamlit would try to send them to the browser
    return scored, account, tally


def _draw_pairs(result: tuple[pd.DataFrame, str, str]) -> None:
    scored, account, tally = result
    more = f" The first {MOST_SHOWN:,} are shown." * (len(scored) > MOST_SHOWN)
    _bar(account, tally + more, "scores", scored)
    # The file's own columns are text. Many of them would push the scores out of sight.
    names = list(scored.columns)
    own = names[: names.index(scored.select_dtypes(exclude=["string", "object"]).columns[0])]
    order = [*own[:3], *names[len(own) :], *own[3:]]
    _table(scored[:MOST_SHOWN][order], "The scored pairs", rows=15)
    _notes(scored, own[:3])


def _notes(scored: pd.DataFrame, naming: list[str]) -> None:
    """List the first rows' notes in full, as the table's last column has no room for them."""
    noted = scored[scored["note"].fillna("") != ""]
    lines = [
        tag("div", tag("strong", ", ".join(str(cell) for cell in cells if cell)), f": {note}")
        for *cells, note in noted[[*naming, "note"]][:_MOST_NOTES].fillna("").to_numpy()
    ]
    if len(noted) > len(lines):
        lines.append(tag("div", f"and {len(noted) - len(lines):,} more, in the table"))
    if lines:
        messages.notice(lines)


def _matrix(lexicon: Lexicon, file: BytesIO, **options: Any) -> pd.DataFrame:
    choices = {name: options.pop(name, None) for name in ("column", "header", "sheet")}
    terms, account = lexicon.read_terms(file, **choices)
    if len(terms) > limits.MOST_PAGE_MATRIX_TERMS:
        raise InputError(
            f"This page takes {limits.MOST_PAGE_MATRIX_TERMS:,} terms. For more, "
            "use `sensegraph matrix`."
        )
    matrix = lexicon.matrix(terms, cluster=True, **options)
    matrix.attrs["measure"] = lexicon.measures()[options["measure"]]
    matrix.attrs["account"] = account
    return matrix


def _draw_matrix(matrix: pd.DataFrame) -> None:
    more = f"; the first {MOST_DRAWN} are drawn" * (len(matrix) > MOST_DRAWN)
    summary = f"{counted(len(matrix), 'term')}, with those that are alike together{more}."
    _bar(matrix.attrs["account"], summary, "matrix", with_row_names(matrix))
    notes = [
        note if repr(term) in note else f"{term}: {note}"
        for term, note in matrix.attrs["notes"].items()
    ]
    if notes:
        rest = f"and {len(notes) - 3:,} more" if len(notes) > 3 else None
        messages.notice([tag("div", line) for line in [*notes[:3], rest]], kind="warning")
    if drawn := matrix.index[matrix.notna().any(axis=1)][:MOST_DRAWN].tolist():
        charts.heat_map(matrix.loc[drawn, drawn], matrix.attrs["measure"])


def _draw_ratings(found: Agreement) -> None:
    # A distance agrees with ratings of likeness by falling as they rise.
    signs = [
        MEASURES[name].direction if name in MEASURES else 1 for name in found.summary["measure"]
    ]
    summary = found.summary.sort_values("spearman", ascending=False, key=lambda rho: rho * signs)
    pairs = found.pairs
    rated = f"{counted(len(pairs), 'rated pair')}, and the measures by agreement."
    _bar(found.account, rated, "scores", found.rows)
    _table(summary.drop(columns="pairs"), "Each measure's agreement", rows=len(summary))
    measure = st.pills(
        "Measure to plot",
        summary["measure"],
        required=True,
        format_func=plain,
        label_visibility="collapsed",
        **memory.field("score-plotted", summary["measure"].iloc[0], among=set(summary["measure"])),
    )
    charts.scatter(pairs, str(measure))


_VIEWS: dict[str, tuple[Any, Any]] = {
    "pairs": (_pairs, _draw_pairs),
    "matrix": (_matrix, _draw_matrix),
    "ratings": (Lexicon.evaluate_similarity, _draw_ratings),
}
