"""Reading users' files of pairs, of rated pairs and of terms."""

import math
import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import chain, islice
from typing import Any

import pandas as pd

from sensegraph import limits
from sensegraph.base.display import shown
from sensegraph.base.errors import InputError
from sensegraph.graph.schema import spelt_pos, word_class
from sensegraph.loaders.user_files.pair_layout import (
    LOOKED_UP_ROWS,
    Layout,
    could_hold_terms,
    find_layout,
    rating_column,
)
from sensegraph.loaders.user_files.sheets import SPACES, Cells, opened
from sensegraph.loaders.user_files.table_headers import (
    LIST_HEADINGS,
    NO_VALUE,
    NUMBER,
    LookUp,
    UnclearTableError,
    extent,
    heading_words,
    nothing_known,
    numeric_columns,
)
from sensegraph.loaders.user_files.tables import Account, Table, heading_names, open_table
from sensegraph.loaders.user_files.text_files import Source

EVERY_COLUMN = "all"
"""As the column of a list of terms, this takes every cell."""

_BULLET = r"(?:(?:[-*•]|\d+[.:)]?)\s+)?"
_SYNSET = re.compile(
    _BULLET + r"([nvasr]\d{8}|\d{8}-[nvasr]|\S+\.[nvasr]\.\d+)([\s:].*)?", re.DOTALL
)
"""A synset's id, perhaps followed by its names, as in ImageNet's lists."""
_BATCH_ROWS = 2000


@dataclass(frozen=True)
class Choices:
    """What a user has said about a table. Whatever is not said is worked out from its rows."""

    sheet: str | None = None
    header: bool | None = None
    columns: Sequence[str] = ()
    """The columns to read, each by its heading or by its number from 1."""


@dataclass(frozen=True)
class Chunk:
    """Some rows of a file of pairs, every cell as text, indexed by row number."""

    rows: pd.DataFrame
    notes: "pd.Series[str]"
    """What is amiss, for those rows where something is."""
    unreadable: "pd.Index[int]"
    """The rows of which it is not clear what pair they mean. Each has a note."""
    beyond: "pd.Series[str]"
    """The cells past the last column, for those rows that have any."""
    table: Table
    layout: Layout


def read_pairs(
    source: Source | pd.DataFrame, choices: Choices | None = None, look_up: LookUp = nothing_known
) -> Iterator[Chunk]:
    """Yield the file's pairs, in order. After the last, its `table.account` is complete."""
    choices = choices or Choices()
    with open_table(
        source,
        sheet=choices.sheet,
        header=choices.header,
        required=heading_names(choices.columns),
        least=2,
        look_up=look_up,
    ) as table:
        layout = find_layout(table, choices.columns, look_up)
        for rows, beyond in table.chunks():
            yield _checked(rows, beyond, table, layout)


def _checked(rows: pd.DataFrame, beyond: "pd.Series[str]", table: Table, layout: Layout) -> Chunk:
    """Return the rows, with a note on each that does not fit the table."""
    notes: dict[int, str] = {}
    unreadable: set[int] = set()

    def note(numbers: "pd.Index[int]", fault: str, text: str, *, is_fatal: bool) -> None:
        table.account.note(fault, numbers)
        for number in numbers:
            notes[number] = f"{notes.get(number, '')} {text}".lstrip()
        unreadable.update(numbers if is_fatal else ())

    usual = max(table.usual_width, max(layout.terms) + 1)
    overlong = rows.index[(rows.iloc[:, usual:] != "").any(axis=1) | rows.index.isin(beyond.index)]
    shifted = overlong[[_is_shifted(row, table, layout) for row in rows.loc[overlong].to_numpy()]]
    text = f"The row has more than the table's {usual} cells"
    note(overlong.difference(shifted), "extra cells", f"{text}.", is_fatal=False)
    holds = "spaces" if table.separator == SPACES else "the separator"
    text += f", so its terms are unclear. Put quotation marks around a cell that holds {holds}."
    note(shifted, "extra cells, so not scored", text, is_fatal=True)
    for number, cells in zip(beyond.index, beyond, strict=True):
        notes[number] += f" It goes on: {cells}"

    for at in layout.pos:
        wrong = [
            tag for tag in rows[at].unique() if tag.lower() not in NO_VALUE and not spelt_pos(tag)
        ]
        text = f"{table.label(at)} holds no part of speech: use noun, verb, adjective or adverb."
        note(rows.index[rows[at].isin(wrong)], "unknown part of speech", text, is_fatal=True)
    named = rows.set_axis(layout.names, axis=1)
    fatal = pd.Index(sorted(unreadable), dtype=int)
    return Chunk(named, pd.Series(notes, dtype="str"), fatal, beyond, table, layout)


def _is_shifted(row: Sequence[str], table: Table, layout: Layout) -> bool:
    """Return whether a row's extra cells may come from a separator within a term."""
    if not table.separator:
        return False
    later = [at for at in layout.pos + layout.numeric if min(layout.terms) < at < table.usual_width]
    if not later:
        return table.separator == SPACES
    cell = row[min(later)]
    return not (cell.lower() in NO_VALUE or NUMBER.fullmatch(cell) or spelt_pos(cell))


def ratings(chunk: Chunk, pos: str | None) -> tuple["pd.Series[float]", "pd.Series[str]"]:
    """Return the ratings that can be compared with scores, and a note for each other row.

    The others go into the account as left out. With `pos`, so do rows of another part of speech.
    """
    rows, table, layout = chunk.rows, chunk.table, chunk.layout
    column = rating_column(table, layout)
    table.take("ratings", column)
    text = rows.iloc[:, column]
    plain = text.str.normalize("NFKC").str.replace(",", ".").str.replace("−", "-")
    values = pd.to_numeric(plain.str.removesuffix("%"), errors="coerce").astype(float)
    # In `dog,cat,7,5` the rating may be 7.5.
    may_be_cut = table.separator == "," and column == table.usual_width - 1
    following = rows.iloc[:, column + 1] if column + 1 < table.width else chunk.beyond
    goes_on = following.reindex(rows.index, fill_value="").str.fullmatch(r"\d+( \| .*)?")
    faults: dict[str, Any] = {
        "unclear row": rows.index.isin(chunk.unreadable),
        "a term is missing": (rows.iloc[:, list(layout.terms)] == "").any(axis=1),
        "no rating": text.str.lower().isin(NO_VALUE),
        "the rating is no number": ~(values.abs() < math.inf),
        "the rating may go on in the next cell": text.str.isdigit() & goes_on & may_be_cut,
    }
    if pos and layout.pos:
        tags = rows.iloc[:, layout.pos].map(
            lambda tag: spelt_pos(tag) not in (word_class(pos), None)
        )
        faults["another part of speech"] = tags.any(axis=1)
    notes = pd.Series(None, rows.index, dtype="str")
    for reason, is_faulty in faults.items():
        numbers = rows.index[is_faulty & notes.isna()]
        table.account.leave_out(reason, numbers)
        notes[numbers] = f"Left out of the correlations: {reason}."
    return values[notes.isna()], notes.dropna()


def read_rated_pairs(
    source: Source, choices: Choices | None = None, look_up: LookUp = nothing_known
) -> pd.DataFrame:
    """Return a file's rated pairs, with the columns `a`, `b`, `rating` and any of `pos`."""
    chunks = read_pairs(source, choices, look_up)
    return pd.concat(rated_pairs(chunk, ratings(chunk, None)[0]) for chunk in chunks)


def rated_pairs(chunk: Chunk, values: "pd.Series[float]") -> pd.DataFrame:
    """Return the rows that `values` rates, with the columns of `read_rated_pairs`."""
    rows, layout = chunk.rows.loc[values.index], chunk.layout
    pairs = rows.iloc[:, list(layout.terms)].set_axis(["a", "b"], axis=1).assign(rating=values)
    for name, at in zip(("pos", "pos_b"), layout.pos, strict=False):
        pairs[name] = rows.iloc[:, at]
    return pairs


def read_terms(
    source: Source | pd.DataFrame,
    most: int,
    choices: Choices | None = None,
    look_up: LookUp = nothing_known,
) -> tuple[list[str], Account]:
    """Return up to `most` distinct terms of a list, and the account of the rows read."""
    choices = choices or Choices()
    by_name = heading_names(spec for spec in choices.columns if spec != EVERY_COLUMN)
    with open_table(
        source, sheet=choices.sheet, header=choices.header, required=by_name, look_up=look_up
    ) as table:
        column = list_column(table, choices.columns, look_up)
        account, terms = table.account, dict[str, None]()
        if column is None:
            account.columns["terms"] = "every cell"
        else:
            table.take("terms", column)
            table.terms_first = column == 0
        for number, row, cells, found in _listed(table, column, look_up):
            if terms.keys() >= set(found):
                account.leave_out("repeated" if found else "no term", [number])
            elif column is not None and extent(row) > table.usual_width and found == cells:
                account.note("extra cells", [number])
            terms |= dict.fromkeys(found)
            if len(terms) >= most:
                break
    if not terms:
        raise InputError(f"{table.name} holds no terms.")
    return list(terms)[:most], account


def _listed(
    table: Table, column: int | None, look_up: LookUp
) -> Iterator[tuple[int, Cells, Cells, list[str]]]:
    """Yield each row of a list: its number, all its cells, those that hold terms, and the terms."""
    taken = slice(None) if column is None else slice(column, column + 1)
    rows = table.rows()
    while batch := list(islice(rows, _BATCH_ROWS)):
        terms = cell_terms(table, {cell for _, row in batch for cell in row[taken]}, look_up)
        for number, row in batch:
            cells = list(filter(None, row[taken]))
            yield number, row, cells, [term for cell in cells for term in terms[cell]]


def cell_terms(table: Table, cells: Iterable[str], look_up: LookUp) -> dict[str, list[str]]:
    """Return the terms that each cell of a list holds.

    A cell that is no term gives its parts instead if they are, as `1. dog` and `dog; cat` do.
    """
    marks = r"[,;]" if len(table.sample) > 1 or table.width > 1 else r"[,;\s]"
    terms, parts = {}, {}
    for cell in cells:
        terms[cell] = [cell]
        if not cell or cell.isalpha():
            continue
        pieces = map(str.strip, re.split(marks, re.sub(f"^{_BULLET}", "", cell)))
        if synset := _SYNSET.fullmatch(cell):
            terms[cell] = [synset[1]]
        elif (its := list(filter(None, pieces))) != [cell]:
            parts[cell] = its
    known = look_up([*parts, *chain(*parts.values())]) if parts else {}
    for cell, its in parts.items():
        if cell not in known and 2 * sum(part in known for part in its) > len(its):
            terms[cell] = its
    return terms


def list_column(table: Table, specs: Sequence[str], look_up: LookUp) -> int | None:
    """Return the column of a list's terms, or None if every cell is one."""
    if not table.sample:
        raise InputError(f"{table.name} holds no terms.")
    if specs:
        is_every = specs[0] == EVERY_COLUMN and table.find(EVERY_COLUMN) is None
        return None if is_every else table.column(specs[0])
    if table.width == 1:
        return 0
    has_header = table.account.header is not None
    columns = range(min(table.width, limits.MOST_COLUMNS))
    named = [at for at in columns if LIST_HEADINGS.intersection(heading_words(table.headings[at]))]
    numeric = numeric_columns(table.sample)
    text = [at for at in columns if at not in numeric and any(table.cells(at))]
    if len(named := [at for at in named if at in text]) == 1:
        return named[0]
    synsets = [at for at in text if all(map(_SYNSET.fullmatch, table.cells(at)))]
    if len(synsets) == 1:
        return synsets[0]
    is_all_text = 10 * len(numeric) < table.width
    if not has_header and (len(table.sample) == 1 or (is_all_text and _runs_on(table, look_up))):
        return None
    if len(text) > 1:
        text = [at for at in text if could_hold_terms(table, at, look_up)] or text
    if len(text) == 1:
        return text[0]
    found = f"several columns ({', '.join(map(table.label, text[:20]))})" if text else "no column"
    raise UnclearTableError(
        f"{table.name} has {found} that could hold the terms. Name one with --column, "
        f"or take every cell with --column {EVERY_COLUMN}."
    )


def _runs_on(table: Table, look_up: LookUp) -> bool:
    """Return whether the rows are lines of one long list, rather than records with a term each."""
    rows = table.sample[:LOOKED_UP_ROWS]
    is_ragged = table.separator in (",", ";") and len(set(map(extent, rows))) > 1
    cells = [cell for row in rows for cell in row[:LOOKED_UP_ROWS] if cell]
    if not (is_ragged or table.usual_width > 3) or 4 * len(set(cells)) < 3 * len(cells):
        return False
    known = look_up(cells)
    return 4 * sum(cell in known for cell in cells) >= 3 * len(cells)


@shown()
@dataclass
class Preview:
    """The top of a table and how it would be read, as far as that is clear."""

    sheets: list[str]
    sheet: str | None
    header: bool | None = None
    """Whether the first row is a header, or None if the user has to say."""
    headings: list[str] = field(default_factory=list)
    """One for each column; empty where a column has none."""
    rows: list[Cells] = field(default_factory=list)
    columns: list[int | None] = field(default_factory=list)
    """The columns (from 0) of the terms and then the ratings, if clear. None means every cell."""


def preview(source: Source, choices: Choices, look_up: LookUp, *, pairs: bool) -> Preview:
    """Return how a file of pairs or a list of terms would be read, as far as that is clear."""
    with opened(source, choices.sheet) as (sheet, _):
        found = Preview(sheet.titles, sheet.title)
    for header in (choices.header, False):
        with (
            suppress(UnclearTableError),
            open_table(
                source, sheet=choices.sheet, header=header, least=1 + pairs, look_up=look_up
            ) as table,
        ):
            found.header = bool(table.account.header) if header == choices.header else None
            found.headings, found.rows = table.headings, table.sample
            with suppress(InputError):
                if pairs:
                    layout = find_layout(table, choices.columns, look_up)
                    found.columns += layout.terms
                    found.columns.append(rating_column(table, layout))
                else:
                    found.columns.append(list_column(table, choices.columns, look_up))
            break
    return found
