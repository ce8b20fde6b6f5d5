"""A sheet of a workbook, as rows of text."""

import io
import re
import zipfile
import zlib
from collections.abc import Iterator
from typing import IO, BinaryIO

from python_calamine import CalamineError, CalamineWorkbook, CellError, SheetVisibleEnum

from sensegraph import limits
from sensegraph.base.errors import InputError

_FILLED_CELL = re.compile(rb'<(?:\w+:)?c [^<>]*?\br="([A-Z]{1,3})(\d{1,9})"[^<>]*(?<!/)>')


def read_sheet(
    file: BinaryIO, name: str, wanted: str | None
) -> tuple[list[str], str, Iterator[list[str]]]:
    """Return the names of all the sheets, the name of the one read, and its rows from row 1.

    `wanted` is a sheet's name, or its number from 1. Without it, the first visible sheet that
    holds anything is read.
    """
    try:
        _check_size(file, name)
        file.seek(0)
        book = CalamineWorkbook.from_filelike(file)
        names = book.sheet_names
        hidden = {s.name for s in book.sheets_metadata if s.visible != SheetVisibleEnum.Visible}
        tried = [_named(names, wanted, name)] if wanted else sorted(names, key=hidden.__contains__)
        sheets = (book.get_sheet_by_name(its, load_merged_cells=False) for its in tried)
        sheet = next((sheet for sheet in sheets if sheet.height), None)
    except (CalamineError, zipfile.BadZipFile, zlib.error, EOFError, RuntimeError) as error:
        raise InputError(f"{name} is not a readable workbook ({error}).") from error
    if sheet is None:
        return names, next(iter(tried), ""), iter(())
    # calamine starts at row 1 but at the first filled column, and users count columns from A.
    margin = [""] * (sheet.start or (0, 0))[1]
    rows = sheet.iter_rows(preserve_errors=True)
    return names, sheet.name, (margin + [_shown(cell) for cell in row] for row in rows)


def _named(names: list[str], wanted: str, file_name: str) -> str:
    numbered = {str(number): name for number, name in enumerate(names, 1)}
    by_name = {name.strip().casefold(): name for name in names}
    if found := (numbered | by_name).get(wanted.strip().casefold()):
        return found
    raise InputError(f"{file_name} has no sheet {wanted!r}. It has {', '.join(map(repr, names))}.")


def _check_size(file: BinaryIO, name: str) -> None:
    def refuse(fault: str, step: str = "Save the table as CSV") -> InputError:
        return InputError(f"{name} {fault}, which is the limit. {step}.")

    if file.seek(0, io.SEEK_END) > limits.MOST_WORKBOOK_BYTES:
        raise refuse(f"is over {limits.MOST_WORKBOOK_BYTES // 10**6} MB")
    if not zipfile.is_zipfile(file):  # an .xls sheet cannot have too many cells
        return
    with zipfile.ZipFile(file) as parts:
        if sum(part.file_size for part in parts.infolist()) > limits.MOST_UNPACKED_WORKBOOK_BYTES:
            raise refuse(f"unpacks to over {limits.MOST_UNPACKED_WORKBOOK_BYTES // 10**6:,} MB")
        for part in (part for part in parts.namelist() if "/worksheets/" in part):
            with parts.open(part) as sheet:
                column, row = _last_cell(sheet)
            columns = sum(26**at * (ord(c) - 64) for at, c in enumerate(reversed(column)))
            if columns * row > (most := limits.MOST_SHEET_CELLS):
                fault = f"has a sheet that reaches {column}{row}, over {most:,} cells"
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
