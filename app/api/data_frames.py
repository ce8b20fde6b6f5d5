"""Writing data frames, however many and long, as one table, CSV or JSON document."""

from collections.abc import Iterable, Iterator
from io import BytesIO

import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc
from pyarrow import csv

from sensegraph.api.records import FORMULA_START, SIGNED_NUMBER, as_text

_CELLS = 2_000_000
"""Written at a time."""


def encoded(frames: Iterable[pd.DataFrame], format: str) -> Iterator[bytes]:
    """The document, piece by piece, in UTF-8. The frames have the same columns."""
    pieces = (
        frame.iloc[start : start + step]
        for frame in frames
        for step in [max(_CELLS // len(frame.columns), 1)]
        for start in range(0, max(len(frame), 1), step)
    )
    if format == "csv":
        for number, piece in enumerate(pieces):
            yield _csv(piece, header=number == 0)
    elif format == "json":
        opening = "["
        for piece in pieces:
            if len(piece):
                yield (opening + _as_text(piece, format).strip()[1:-1].rstrip()).encode()
                opening = ","
        yield b"[]\n" if opening == "[" else b"\n]\n"
    else:
        for piece in pieces:
            yield _as_text(piece, format).encode()


def with_row_names(matrix: pd.DataFrame) -> pd.DataFrame:
    """A matrix with its terms as the first column, under a heading that is none of them."""
    return matrix.reset_index(names="#term" if "term" in matrix.columns else "term")


def _as_text(frame: pd.DataFrame, format: str) -> str:
    columns = list(frame.columns)
    rows = [dict(zip(columns, row, strict=True)) for row in frame.to_numpy(object).tolist()]
    return as_text(columns, rows, format)


def _csv(frame: pd.DataFrame, *, header: bool) -> bytes:
    columns = [_harmless(pa.array(column, from_pandas=True)) for _, column in frame.items()]
    names = _harmless(pa.array(list(frame.columns))).to_pylist()
    # Given an empty first chunk and no header, pyarrow 26 writes NULs.
    table, sink = pa.table(columns, names).combine_chunks(), BytesIO()
    csv.write_csv(table, sink, csv.WriteOptions(include_header=header))
    return sink.getvalue()


def _harmless(cells: pa.Array) -> pa.Array:
    if not (pa.types.is_string(cells.type) or pa.types.is_large_string(cells.type)):
        return cells
    runs = pc.match_substring_regex(cells, FORMULA_START)
    if not pc.any(runs).as_py():
        return cells
    runs = pc.and_not(runs, pc.match_substring_regex(cells, SIGNED_NUMBER))
    return pc.if_else(runs, pc.utf8_replace_slice(cells, 0, 0, "'"), cells)
