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
MOST_WORKBOOK_BYTES = 100 * 2**20
LONGEST_LINE = 2**20
_END = "\0"
SPACES = " "
SEPARATORS = ("\t", ";", ",", "|", SPACES)
"""In the order in which they are tried: a file with semicolons may hold decimal commas."""


class Sheet:
    def __init__(self, name: str, lines: Iterator[str] | None, cells: Iterable[Cells] = ()) -> None:
        self.name = name
        self._lines, self._cells = lines, cells
        self._head = list(islice(lines or (), SAMPLE_ROWS))
        self.separators = SEPARATORS if lines else ("",)

    def sample(self, separator: str) -> list[Cells]:
        """The first rows as `separator` splits them, without stray spaces or trailing padding."""
        is_whole = len(self._head) < SAMPLE_ROWS
        rows = _split(self._head, separator, strict=is_whole) if self._lines else self._cells
        trimmed = [[cell.strip() for cell in row] for row in islice(rows, SAMPLE_ROWS)]
        for row in trimmed:
            while len(row) > 2 and not row[-1]:
                row.pop()
        return trimmed

    def rows(self, separator: str) -> Iterator[Cells]:
        """Every row, once."""
        if self._lines:
            return _split(chain(self._head, self._lines), separator, strict=True)
        return iter(self._cells)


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
            sheet = Sheet(name, None, _workbook(file, name, size))
        else:
            sheet = Sheet(name, _lines(file, name))
        yield sheet, lambda: file.tell() / size if size else None
    except csv.Error as error:
        raise InputError(f"{name} has a quotation mark that is never closed ({error}).") from error
    finally:
        if file is not source:
            file.close()


def _lines(file: BinaryIO, name: str) -> Iterator[str]:
    for line in text_lines(file, name, LONGEST_LINE):
        if len(line) == LONGEST_LINE:
            raise InputError(f"{name} has a line of over {LONGEST_LINE:,} characters.")
        yield line


def _split(lines: Iterable[str], separator: str, *, strict: bool) -> Iterator[Cells]:
    if separator == SPACES:
        lines = (line.strip().replace("\t", " ") for line in lines)
    # A comment is no CSV: a quotation mark in it must not open a cell.
    lines = (line.replace('"', "") if line.startswith("#") else line for line in lines)
    # An unclosed quotation mark swallows every row after it, and with them this last one.
    for row in csv.reader(chain(lines, [_END]), delimiter=separator, skipinitialspace=True):
        if row == [_END]:
            return
        yield row
    if strict:
        raise csv.Error(f"at {row[-1][:30].splitlines()[0]!r}")


def _workbook(file: BinaryIO, name: str, size: int) -> list[Cells]:
    from python_calamine import CalamineError, CalamineWorkbook

    if size > MOST_WORKBOOK_BYTES:
        raise InputError(f"{name} is over {MOST_WORKBOOK_BYTES >> 20} MB. Save it as CSV.")
    try:
        book = CalamineWorkbook.from_filelike(file)
        sheets = (
            book.get_sheet_by_name(title, load_merged_cells=False) for title in book.sheet_names
        )
        rows = next((sheet.to_python() for sheet in sheets if sheet.height), [])
    except CalamineError as error:
        raise InputError(f"{name} is not a readable workbook ({error}).") from error
    return [[_shown(cell) for cell in row] for row in rows]


def _shown(cell: object) -> str:
    return str(cell).removesuffix(".0") if isinstance(cell, float) else str(cell)
