"""Users' files as rows of cells: delimited text, or the first sheet of a workbook."""

import csv
import io
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from itertools import chain, islice
from pathlib import Path
from typing import BinaryIO

from sensegraph.graph.errors import InputError
from sensegraph.loaders.text_files import text_lines

Cells = list[str]
Source = str | Path | BinaryIO
"""A path, or an open file such as an upload."""

SAMPLE_ROWS = 500
WORKBOOKS = (".xlsx", ".xlsm", ".xls", ".ods")
LONGEST_LINE = 1_000_000
_END = "\0"
SPACES = " "
SEPARATORS = ("\t", ";", "|", ",", SPACES)
"""Other things being equal, the first is taken: a file with semicolons may hold decimal commas."""

# Under the wrong separator, a whole line is one cell.
csv.field_size_limit(max(csv.field_size_limit(), LONGEST_LINE))


class Sheet:
    """Either `lines` that are still to be split, or a workbook's `cells`."""

    def __init__(self, name: str, lines: Iterable[str] = (), cells: Iterable[Cells] = ()) -> None:
        self.name = name
        self._lines, self._cells = iter(lines), iter(cells)
        self._first_lines = list(islice(self._lines, SAMPLE_ROWS))
        self._first_cells = list(islice(self._cells, SAMPLE_ROWS))
        self.separators = ("",) if self._first_cells else SEPARATORS

    def sample(self, separator: str) -> list[Cells]:
        """The first rows as `separator` splits them, without stray spaces or trailing padding."""
        is_whole = len(self._first_lines) < SAMPLE_ROWS
        rows = self._first_cells or self._split(self._first_lines, separator, strict=is_whole)
        trimmed = [[cell.strip() for cell in row] for row in rows]
        for row in trimmed:
            while len(row) > 2 and not row[-1]:
                row.pop()
        return trimmed

    def rows(self, separator: str) -> Iterator[Cells]:
        """Every row, once."""
        if self._first_cells:
            return chain(self._first_cells, self._cells)
        return self._split(chain(self._first_lines, self._lines), separator, strict=True)

    def _split(self, lines: Iterable[str], separator: str, *, strict: bool) -> Iterator[Cells]:
        if separator == SPACES:
            lines = (line.strip().replace("\t", " ") for line in lines)
        lines = (_defused(line) if line.startswith(("#", "```")) else line for line in lines)
        # An unclosed quotation mark swallows every row after it, and with them this last one.
        rows = csv.reader(chain(lines, [_END]), delimiter=separator, skipinitialspace=True)
        number = 0
        try:
            for number, row in enumerate(rows, 1):  # noqa: B007
                if row == [_END]:
                    return
                yield row
        except csv.Error as error:
            raise InputError(
                f"Row {number + 1} of {self.name} has a quotation mark that is never closed, or a "
                f"cell of over {LONGEST_LINE:,} characters, which is the limit."
            ) from error
        if strict:
            raise InputError(f"A quotation mark in row {number} of {self.name} is never closed.")


def _defused(line: str) -> str:
    """A quotation mark in a comment opens no cell, and the fence of a pasted table is no row."""
    return line.replace('"', "") if line[0] == "#" else ""


def is_comment(row: Cells) -> bool:
    """`sep=` is Excel's note of the separator."""
    return bool(row) and row[0].lstrip().startswith(("#", "sep="))


@contextmanager
def opened(source: Source) -> Iterator[tuple[Sheet, Callable[[], float | None]]]:
    """The sheet, and a function that tells what share of it has been read, if that is known."""
    file = Path(source).expanduser().open("rb") if isinstance(source, str | Path) else source
    name = Path(str(getattr(file, "name", "the file"))).name
    size = file.seek(0, io.SEEK_END) if file.seekable() else 0
    if size:
        file.seek(0)
    try:
        if name.lower().endswith(WORKBOOKS):
            from sensegraph.loaders.workbooks import read_sheet

            name, cells = read_sheet(file, name)
            sheet = Sheet(name, cells=cells)
        else:
            sheet = Sheet(name, _lines(file, name))
        yield sheet, lambda: file.tell() / size if size else None
    finally:
        if file is not source:
            file.close()


def _lines(file: BinaryIO, name: str) -> Iterator[str]:
    for number, line in enumerate(text_lines(file, name, LONGEST_LINE + 1), 1):
        if len(line) > LONGEST_LINE:
            raise InputError(
                f"Line {number} of {name} has over {LONGEST_LINE:,} characters, which is the limit."
            )
        yield line
