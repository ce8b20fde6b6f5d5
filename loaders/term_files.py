"""Reading users' files of pairs and of terms."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import islice, zip_longest

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from sensegraph.graph.errors import InputError
from sensegraph.graph.schema import spelt_pos
from sensegraph.loaders.pair_layout import NO_VALUE, TERM_HEADINGS, Layout, find_layout
from sensegraph.loaders.sheets import SPACES, Cells, Source, is_comment, opened

CHUNK_ROWS = 200_000
_CHUNK_CELLS = 2_000_000
_NOTHING = pa.scalar("", pa.large_string())


@dataclass(frozen=True)
class Chunk:
    """Some rows of a file of pairs, every cell as text, indexed by row number."""

    rows: pd.DataFrame
    layout: Layout
    name: str
    share_read: float | None


def read_pairs(
    source: Source, columns: Sequence[str] = (), header: bool | None = None
) -> Iterator[Chunk]:
    """The file's pairs, in order. Only titles, comments and empty rows are left out."""
    with opened(source) as (sheet, share_read):
        layout = find_layout(sheet, columns, header)
        rows = islice(sheet.rows(layout.separator), layout.skip, None)
        first, at_once = layout.skip + 1, min(CHUNK_ROWS, _CHUNK_CELLS // len(layout.names))
        # Tuples of text are not tracked by the garbage collector for long, as lists would be.
        while chunk := list(map(tuple, islice(rows, at_once))):
            frame = _frame(chunk, first, layout, sheet.name)
            yield Chunk(frame, layout, sheet.name, share_read())
            first += len(chunk)


def _frame(rows: list[tuple[str, ...]], first: int, layout: Layout, name: str) -> pd.DataFrame:
    width = len(layout.names)
    lists = pa.array(rows, pa.list_(pa.large_string()))
    cells = pc.list_slice(lists, 0, width, return_fixed_size_list=True).values.fill_null("")
    cells = pc.utf8_trim_whitespace(cells)
    columns = (cells.take(np.arange(at, len(cells), width)) for at in range(width))
    frame = pd.DataFrame(
        {at: pd.array(column, dtype="str") for at, column in enumerate(columns)},
        index=pd.RangeIndex(first, first + len(rows)),
    )
    commented = frame[0].str.startswith("#")
    beyond = pc.utf8_trim_whitespace(pc.binary_join(pc.list_slice(lists, width), _NOTHING))
    overlong = ~commented & np.asarray(pc.not_equal(beyond, ""))
    kept = ~commented & (frame != "").drop(columns=[layout.index], errors="ignore").any(axis=1)
    if overlong.any():
        row = first + int(overlong.argmax())
        raise InputError(
            f"Row {row} of {name} has more than the table's {width} cells: "
            f"{' | '.join(rows[row - first])[:80]}. Put quotation marks around a cell that holds "
            + ("spaces." if layout.separator == SPACES else "the separator.")
        )
    for at in layout.terms:
        if (broken := frame[at].str.contains("\n", regex=False)).any():
            row = first + int(broken.argmax())
            raise InputError(
                f"A term in row {row} of {name} holds a line break. Remove it, or look for a "
                "quotation mark that is never closed in that row."
            )
    return pd.DataFrame(frame[kept]).set_axis(layout.names, axis=1)


def read_rated_pairs(
    source: Source, columns: Sequence[str], header: bool | None, pos: str | None
) -> pd.DataFrame:
    """`a`, `b`, `rating` and any columns of parts of speech, for the rated rows that fit `pos`."""
    parts = []
    for chunk in read_pairs(source, columns, header):
        rows, layout = chunk.rows, chunk.layout
        part = rows.iloc[:, list(layout.terms)].set_axis(["a", "b"], axis=1)
        part["rating"] = _ratings(chunk)
        fits = part["rating"].notna() & (part["a"] != "") & (part["b"] != "")  # not a total
        for name, at in zip(("pos", "pos_b"), layout.pos, strict=False):
            part[name] = rows.iloc[:, at]
            if pos:
                fits &= part[name].map(lambda text: spelt_pos(text) in (pos, None))
        parts.append(part[fits])
    rated = pd.concat(parts)
    if rated.empty:
        raise InputError(f"{chunk.name} has no rated pair{' of that part of speech' * bool(pos)}.")
    return rated


def _ratings(chunk: Chunk) -> "pd.Series[float]":
    """The chunk's ratings; NaN where a row has none."""
    candidates = chunk.layout.ratings
    if len(candidates) != 1:
        a, b = (at + 1 for at in chunk.layout.terms)
        raise InputError(
            f"{chunk.name} has {'several columns' if candidates else 'no column'} that could hold "
            f"the ratings. Name it after the terms' with --columns, as in --columns {a},{b},3."
        )
    text = chunk.rows.iloc[:, candidates[0]]
    plain = text.str.normalize("NFKC").str.replace(",", ".").str.replace("−", "-")
    values = pd.to_numeric(plain, errors="coerce")
    unreadable = ~(values.abs() < math.inf) & ~text.str.lower().isin(NO_VALUE)
    if unreadable.any():
        row, value = next(iter(text[unreadable].items()))
        raise InputError(f"The rating in row {row} of {chunk.name} is no number: {value!r}.")
    return values.astype(float)


def read_terms(source: Source, most: int, column: str | None = None) -> list[str]:
    """Up to `most` terms of a file that lists one a row, or all in one row."""
    with opened(source) as (sheet, _):
        samples = {
            separator: [row for row in sheet.sample(separator) if any(row) and not is_comment(row)]
            for separator in sheet.separators
            if separator != SPACES  # a term may hold spaces
        }
        separator = max(samples, key=lambda s: sum(len(row) > 1 for row in samples[s]))
        sample = samples[separator]
        rows = ([cell.strip() for cell in row] for row in sheet.rows(separator))
        filled = (row for row in rows if any(row) and not is_comment(row))
        if len(sample) == 1 and column is None:
            return [cell for cell in next(filled) if cell][:most]
        skip, at = _term_column(sheet.name, sample, column)
        terms = (row[at] for row in islice(filled, skip, None) if at < len(row) and row[at])
        return list(islice(terms, most))


def _term_column(name: str, sample: list[Cells], column: str | None) -> tuple[int, int]:
    """The rows to skip, and the column."""
    if not sample:
        raise InputError(f"{name} holds no terms.")
    wanted = {column.lower()} if column and not column.isdigit() else TERM_HEADINGS
    for above, row in enumerate(sample[:5]):
        named = [at for at, cell in enumerate(row) if cell.lower() in wanted]
        # Among other words, `word` or `term` is a word too; under a title of several, a heading.
        is_top = all(not any(title[1:]) and " " in title[0] for title in sample[:above])
        if named and (is_top or wanted is not TERM_HEADINGS):
            return above + 1, int(column) - 1 if column and column.isdigit() else named[0]
    if column and not (column.isdigit() and int(column) > 0):
        raise InputError(f"{name} has no column {column!r}.")
    if column:
        return 0, int(column) - 1
    by_column = list(zip_longest(*sample, fillvalue=""))
    text = [at for at, cells in enumerate(by_column) if any(map(str.isalpha, "".join(cells[1:])))]
    if len(text) > 1:
        raise InputError(f"{name} has several columns of text. Name the terms' with --column.")
    return 0, text[0] if text else 0
