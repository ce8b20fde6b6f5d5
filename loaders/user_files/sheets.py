"""Users' tables as rows of cells: delimited text, a sheet of a workbook, or a data frame."""

from __future__ import annotations

import csv
import io
import re
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from itertools import chain, islice
from pathlib import Path

import pandas as pd

from sensegraph import limits
from sensegraph.base.errors import InputError
from sensegraph.base.lazy import lazy_imports
from sensegraph.loaders.user_files.text_files import (
    Source,
    TextFile,
    label_of,
    open_bytes,
    open_text,
)

with lazy_imports(globals()):
    from sensegraph.loaders.user_files import workbooks

Cells = list[str]

SAMPLE_ROWS = 500
WORKBOOKS = (".xlsx", ".xlsm", ".xls", ".ods")
SPACES = " "
SEPARATORS = ("\t", ";", "|", ",", SPACES)
"""Other things being equal, the first is taken: a file with semicolons may hold decimal commas."""

_BATCH_LINES = 256

# Under the wrong separator, a whole line is one cell.


class Sheet:
    """Either `lines` that are still to be split, or `cells` that are split already.

    Of a workbook, `title` is the name of this sheet and `titles` are the names of them all.
    """

    def __init__(
        self,
        name: str,
        lines: Iterable[str] = (),
        cells: Iterable[Cells] = (),
        title: str | None = None,
        titles: Sequence[str] = (),
    ) -> None:
        self.name, self.title, self.titles = name, title, list(titles)
        self.text: TextFile | None = None
        """The file that the lines come from."""
        self._lines, self._cells = iter(lines), iter(cells)
        self._first_lines = list(islice(self._lines, SAMPLE_ROWS))
        self._first_cells = list(islice(self._cells, SAMPLE_ROWS))
        self.separators = ("",) if self._first_cells else SEPARATORS

    def sample(self, separator: str) -> list[Cells]:
        """Return the first rows as `separator` splits them, without spaces around their cells."""
        rows = self._first_cells or _split(self._first_lines, separator)
        return [[cell.strip() for cell in row] for row in rows]

    def rows(self, separator: str) -> Iterator[Cells]:
        """Return every row, once."""
        if self._first_cells:
            return chain(self._first_cells, self._cells)
        return _split(chain(self._first_lines, self._lines), separator)


def _split(lines: Iterable[str], separator: str) -> Iterator[Cells]:
    if separator == SPACES:
        lines = (line.strip().replace("\t", " ") + "\n" for line in lines)
    return chain.from_iterable(_batches(iter(lines), separator))


def _reader(lines: Iterable[str], separator: str) -> Iterator[Cells]:
    csv.field_size_limit(max(csv.field_size_limit(), limits.LONGEST_TABLE_LINE))
    return csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=True)


def _batches(lines: Iterator[str], separator: str) -> Iterator[list[Cells]]:
    """Yield the rows, some at a time. Lines that are each one well-formed row take the fast way."""
    while batch := list(islice(lines, _BATCH_LINES)):
        try:
            rows = list(_reader(batch, separator))
        except csv.Error:
            rows = []
        if len(rows) == len(batch):
            yield rows
            continue
        waiting = deque(batch)
        while waiting:
            yield [_next_row(waiting, lines, separator)]


def _next_row(waiting: deque[str], later: Iterator[str], separator: str) -> Cells:
    """Take one row off the `waiting` lines, reading `later` ones if a quoted cell runs on.

    A quotation mark that opens no well-formed cell is text, and so cannot swallow other rows.
    """
    taken: list[str] = []

    def lines() -> Iterator[str]:
        while line := waiting.popleft() if waiting else next(later, ""):
            taken.append(line)
            yield line

    try:
        row = next(_reader(lines(), separator))
        if len(taken) == 1 or not _are_rows(taken, separator, len(row)):
            return row
    except csv.Error:
        pass
    waiting.extendleft(reversed(taken[1:]))
    mark = re.escape(separator)
    cells = re.findall(
        rf' *(?:"((?:[^"]|"")*+)" *|([^{mark}]*)){mark}', taken[0].rstrip() + separator
    )
    return [quoted.replace('""', '"') or plain for quoted, plain in cells]


def _are_rows(lines: list[str], separator: str, width: int) -> bool:
    """Return whether lines that two quotation marks seem to join are really separate rows."""
    if lines[0].startswith("# "):
        return True
    # Within a cell of prose, a space follows each comma; between cells, only if it does throughout.
    is_spaced = separator + " " in lines[0].partition('"')[0] + lines[-1].rpartition('"')[2]
    mark = re.escape(separator) + ("" if is_spaced or separator.isspace() else "(?! )")
    filled = [line for line in lines if line.strip()]
    return width > 1 and all(len(re.findall(mark, line)) >= width - 1 for line in filled)


@contextmanager
def opened(
    source: Source | pd.DataFrame, sheet: str | None = None
) -> Iterator[tuple[Sheet, Callable[[], float | None]]]:
    """Yield the sheet, and a function that returns the share of it read so far, if known."""
    if isinstance(source, pd.DataFrame):
        yield Sheet("the data frame", cells=_frame_cells(source)), lambda: None
        return
    name = Path(label_of(source)).name
    with open_bytes(source) as file:
        size = file.seek(0, io.SEEK_END) if file.seekable() else 0
        if size:
            file.seek(0)

        def share_read() -> float | None:
            return file.tell() / size if size else None

        if name.lower().endswith(WORKBOOKS):
            titles, title, cells = workbooks.read_sheet(file, name, sheet)
            yield Sheet(name, cells=cells, title=title, titles=titles), share_read
        elif sheet:
            raise InputError(f"{name} is not a workbook, so it has no sheet {sheet!r}.")
        else:
            with open_text(file, name) as text:
                found = Sheet(name, _lines(text))
                found.text = text
                yield found, share_read


def _frame_cells(frame: pd.DataFrame) -> Iterator[Cells]:
    yield [str(name) for name in frame.columns]
    yield from map(list, frame.astype("string").fillna("").itertuples(index=False, name=None))


def _lines(text: TextFile) -> Iterator[str]:
    for number, line in enumerate(
        iter(partial(text.readline, limits.LONGEST_TABLE_LINE + 1), ""), 1
    ):
        if len(line) > limits.LONGEST_TABLE_LINE:
            raise InputError(
                f"Line {number} of {text.label} has over {limits.LONGEST_TABLE_LINE:,} characters, "
                "which is the limit."
            )
        yield line
