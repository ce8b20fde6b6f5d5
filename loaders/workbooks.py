"""The first sheet of a workbook, as rows of text."""

import io
import re
import zipfile
import zlib
from collections.abc import Iterator
from typing import IO, BinaryIO

from python_calamine import CalamineError, CalamineWorkbook, CellError

from sensegraph.graph.errors import InputError

MOST_BYTES = 100_000_000
MOST_UNPACKED_BYTES = 1_000_000_000
MOST_CELLS = 20_000_000
"""From A1 to a sheet's last filled row and column. calamine holds them all, the empty ones too."""

_FILLED_CELL = re.compile(rb'<(?:\w+:)?c [^<>]*?\br="([A-Z]{1,3})(\d{1,9})"[^<>]*(?<!/)>')


def read_sheet(file: BinaryIO, name: str) -> tuple[str, Iterator[list[str]]]:
    """What to call the first sheet that holds anything, and its rows."""
    try:
        _check_size(file, name)
        file.seek(0)
        book = CalamineWorkbook.from_filelike(file)
        sheets = (book.get_sheet_by_name(its, load_merged_cells=False) for its in book.sheet_names)
        sheet = next((sheet for sheet in sheets if sheet.height), None)
    except (CalamineError, zipfile.BadZipFile, zlib.error, EOFError, RuntimeError) as error:
        raise InputError(f"{name} is not a readable workbook ({error}).") from error
    if sheet is None:
        return name, iter(())
    if len(book.sheet_names) > 1:
        name += f" (its first sheet, {sheet.name!r})"
    return name, ([_shown(cell) for cell in row] for row in sheet.iter_rows(preserve_errors=True))


def _check_size(file: BinaryIO, name: str) -> None:
    def refuse(fault: str, step: str = "Save the table as CSV") -> InputError:
        return InputError(f"{name} {fault}, which is the limit. {step}.")

    if file.seek(0, io.SEEK_END) > MOST_BYTES:
        raise refuse(f"is over {MOST_BYTES // 10**6} MB")
    if not zipfile.is_zipfile(file):  # an .xls sheet cannot have too many cells
        return
    with zipfile.ZipFile(file) as parts:
        if sum(part.file_size for part in parts.infolist()) > MOST_UNPACKED_BYTES:
            raise refuse(f"unpacks to over {MOST_UNPACKED_BYTES // 10**6:,} MB")
        for part in (part for part in parts.namelist() if "/worksheets/" in part):
            with parts.open(part) as sheet:
                column, row = _last_cell(sheet)
            columns = sum(26**at * (ord(c) - 64) for at, c in enumerate(reversed(column)))
            if columns * row > MOST_CELLS:
                fault = f"has a sheet that reaches {column}{row}, over {MOST_CELLS:,} cells"
                raise refuse(fault, "Delete any stray cell, or save the table as CSV")


def _last_cell(sheet: IO[bytes]) -> tuple[str, int]:
    columns, last_row, tail = {b""}, 0, b""
    while chunk := sheet.read(2**20):
        if cells := _FILLED_CELL.findall(tail + chunk):
            columns.update(column for column, _ in cells)
            last_row = max(last_row, int(cells[-1][1]))
        tail = chunk[-200:]
    return max(columns, key=lambda column: (len(column), column)).decode(), last_row


def _shown(cell: object) -> str:
    if isinstance(cell, CellError):
        return cell.value
    return str(cell).removesuffix(".0") if isinstance(cell, float) else str(cell)
