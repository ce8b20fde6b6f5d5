"""Working out which columns of a table hold the terms, their parts of speech and the ratings."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from sensegraph.base.errors import InputError
from sensegraph.graph.schema import spelt_pos
from sensegraph.loaders.user_files.table_headers import (
    NUMBER,
    RATING_HEADING,
    TERM_HEADINGS,
    LookUp,
    UnclearTableError,
    heading_words,
    numbered_headings,
    numeric_columns,
)
from sensegraph.loaders.user_files.tables import Table

LOOKED_UP_ROWS = 30
"""So many rows are looked up in the lexicon, where that is how columns are told apart."""

_SIDE_HEADINGS = TERM_HEADINGS - {"item", "sense", "other", "source", "vocabulary"}
"""Headings of a pair's terms. The five left out as often head an id or a label."""
_POS_HEADING = re.compile(r"\b([ux]?pos|speech|(word ?)?class|tag)\b")
_MEAN = frozenset(["mean", "average", "avg"])
_PLAIN_WORDS = frozenset(
    ["m", "median", "of", "to", "all", "overall", "semantic", "standard", "lex", "verb"]
)
"""Words that may stand in a heading of ratings, unlike `spread` in `rating spread`."""
_NO_RATING = re.compile(
    r"\b(sd|std\w*|\w*dev|deviations?|var|variance|se|sem|err\w*|ci|iqr|range|min\w*|max\w*|n|num\w*|"
    r"no|spread|count|id|index|rank|rt|time|freq\w*|len|length|age|conc\w*|confidence|year|trial)\b"
)


@dataclass(frozen=True)
class Layout:
    """What the columns of a table of pairs hold. Columns are positions, from 0."""

    names: list[str]
    """A distinct name for each column."""
    terms: tuple[int, int]
    pos: list[int]
    """The columns of parts of speech: one for both terms, one for each, or none."""
    numeric: list[int]
    ratings: list[int]
    """The column of ratings, or the candidates if that is not clear."""


def find_layout(table: Table, columns: Sequence[str], look_up: LookUp) -> Layout:
    """Return which columns hold what. `columns` may name the two terms' and the ratings'."""
    if columns and len(columns) not in (2, 3):
        raise InputError("--columns takes the two columns of terms, and perhaps that of ratings.")
    if not table.sample:
        raise InputError(
            f"{table.name} holds {'a header and ' * bool(table.account.header)}no pairs."
        )
    if table.width < 2:
        raise InputError(f"{table.name} has one column; pairs need two.")
    numeric = _figure_columns(table) if table.width > 2 else []
    tags = [at for at in range(table.width) if table.width > 2 and _is_like_pos(table, at)]
    chosen = [table.column(spec) for spec in columns]
    first, second = chosen[:2] or _term_columns(table, numeric + tags, look_up)
    numeric = [at for at in numeric if at not in (first, second)]
    pos = [at for at in tags if at not in (first, second, *chosen)]
    pos = [at for at in pos if _holds_pos(table, at, (first, second), look_up)][:2]

    table.terms_first = 0 in (first, second)
    is_numbered = 0 in numeric and all(cell.isdigit() for cell in table.cells(0) if cell)
    if is_numbered and not RATING_HEADING.search(_spelt_out(table, 0)) and 0 not in chosen:
        table.index = 0
    table.take("terms", first, second)
    table.take("parts of speech", *pos)

    defaults = {first: "a", second: "b"} | dict.fromkeys(pos[:1], "pos")
    figures = [at for at in numeric if at != table.index]
    # The extra cells of an odd row are no column of ratings, unless there is no other.
    figures = [at for at in figures if at < table.usual_width] or figures
    ratings = chosen[2:] or _rating_columns(table, figures, (first, second))
    return Layout(table.names(defaults), (first, second), pos, numeric, ratings)


def rating_column(table: Table, layout: Layout) -> int:
    """Return the column of ratings, or raise `UnclearTableError` unless there is just one."""
    if len(layout.ratings) == 1:
        return layout.ratings[0]
    a, b = (at + 1 for at in layout.terms)
    example = next((at + 1 for at in layout.ratings or layout.numeric), 3)
    found = f"several columns ({', '.join(map(table.label, layout.ratings[:20]))})"
    raise UnclearTableError(
        f"{table.name} has {found if layout.ratings else 'no column'} that could hold the "
        f"ratings. Name it after the terms' with --columns, as in --columns {a},{b},{example}."
    )


def could_hold_terms(table: Table, column: int, look_up: LookUp) -> bool:
    """Return whether a column mostly holds words or known terms, rather than ids or remarks."""
    cells = table.cells(column)[:LOOKED_UP_ROWS]
    others = [cell for cell in cells if cell and not cell.isalpha()]
    known = look_up(others)
    return 2 * sum(cell.isalpha() or cell in known for cell in cells) >= len(cells)


def _spelt_out(table: Table, column: int) -> str:
    return " ".join(heading_words(table.headings[column]))


def _figure_columns(table: Table) -> list[int]:
    """Return the columns of numbers. Under a heading such as `rating`, one number is enough."""
    headed = [
        at
        for at in range(table.width)
        if RATING_HEADING.search(_spelt_out(table, at))
        and any(map(NUMBER.fullmatch, table.cells(at)))
    ]
    return sorted({*numeric_columns(table.sample), *headed})


def _is_like_pos(table: Table, column: int) -> bool:
    cells = [cell for cell in table.cells(column) if cell]
    tags = sum(bool(spelt_pos(cell)) for cell in cells)
    return tags > 0 if _POS_HEADING.search(_spelt_out(table, column)) else 2 * tags > len(cells)


def _holds_pos(table: Table, column: int, terms: tuple[int, int], look_up: LookUp) -> bool:
    """Return whether cells such as `A` and `N` are parts of speech, and not grades or answers."""
    if _POS_HEADING.search(_spelt_out(table, column)):
        return True
    cells = {cell.lower() for cell in table.cells(column) if cell}
    if all(len(cell) == 1 for cell in cells):
        is_lone_letter = table.headings[column] and len(cells) == 1
        if is_lone_letter or cells & set("bcdefy"):
            return False
    rows = list(zip(*(table.cells(at)[:LOOKED_UP_ROWS] for at in (column, *terms)), strict=True))
    known = look_up([term for _, *pair in rows for term in pair])
    fits = [
        any(spelt_pos(tag) in known.get(term, ()) for term in pair)
        for tag, *pair in rows
        if spelt_pos(tag) and any(term in known for term in pair)
    ]
    return 3 * sum(fits) >= 2 * len(fits)


def _term_columns(table: Table, not_text: list[int], look_up: LookUp) -> Sequence[int]:
    if table.width == 2:
        return 0, 1
    text = [at for at in range(table.width) if any(table.cells(at)) and at not in not_text]
    numbered = numbered_headings(table.headings)
    named = [(a, b) for a, b, stem in numbered if stem in TERM_HEADINGS or stem == "w"]
    if len(named) == 1:
        return named[0]
    if len(text) > 2:
        text = [at for at in text if could_hold_terms(table, at, look_up)] or text
    if len(text) == 2:
        return text
    named = [(a, b) for a, b, _ in numbered if a in text and b in text]
    if len(named) == 1:
        return named[0]
    sides = [
        at for at in text if _SIDE_HEADINGS.issuperset(heading_words(table.headings[at]) or "?")
    ]
    if len(sides) == 2:
        return sides
    if len(text) < 2:
        raise UnclearTableError(
            f"{table.name} has no two columns of terms. Name them with --columns."
        )
    labels = [at for at in text if _is_label_column(table.cells(at))]
    if text[1] == text[0] + 1 and text[2] > text[1] + 1 and labels == text[2:]:
        return text[:2]  # the pair, then its figures, then a label
    raise UnclearTableError(
        f"Any of {', '.join(map(table.label, text[:20]))} of {table.name} could hold the terms. "
        f"Name the two with --columns, as in --columns {text[0] + 1},{text[1] + 1}."
    )


def _is_label_column(cells: list[str]) -> bool:
    """Return whether cells are capitals, or a few values over and over."""
    return "".join(cells).isupper() or len(set(cells)) <= min(len(cells) // 4, 10)


def _rating_columns(table: Table, numeric: list[int], terms: tuple[int, int]) -> list[int]:
    """Return the columns of numbers that are left after those that their headings rule out."""
    spelt = {at: _spelt_out(table, at) for at in numeric}
    possible = [at for at in numeric if not _NO_RATING.search(spelt[at])]
    # `Rating 1` and `Rating 2` are each one person's, and a column of 0 and 1 is a flag.
    repeats = Counter(spelt.values())
    named = [
        at
        for at in possible
        if RATING_HEADING.search(spelt[at]) and repeats[spelt[at]] == 1
        if len(possible) == 1 or not set(table.cells(at)) <= {"0", "1", ""}
    ]
    means = [at for at in named if _MEAN.intersection(spelt[at].split())]
    if len(means) == 1:
        # The mean is taken over others of the same name, but not over a measure of another thing.
        of_what = set(spelt[means[0]].split()) - _MEAN
        if all(of_what.intersection(spelt[at].split()) for at in named if at != means[0]):
            named = means
    if not named:
        # Numbers under some other heading do not stand in for a `score` that holds none.
        others = (at for at in range(table.width) if at not in (*numeric, *terms))
        return (
            []
            if any(RATING_HEADING.fullmatch(_spelt_out(table, at)) for at in others)
            else possible
        )
    words = {word for at in named for word in spelt[at].split()} - _PLAIN_WORDS
    return named if all(map(RATING_HEADING.fullmatch, words)) else possible
