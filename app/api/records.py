"""Results as text: an aligned table, CSV or JSON."""

import csv
import io
import json
import math
import re
from collections.abc import Mapping, Sequence

from sensegraph.base.lazy import lazy_imports

with lazy_imports(globals()):
    import tabulate

FORMATS = ("table", "csv", "json")

_FORMULA_START = re.compile(r"\s*[=+\-@]")
_SIGNED_NUMBER = re.compile(r"\s*[+\-](\d+[.,]?\d*|[.,]\d+)([eE][+\-]?\d+)?\s*")


def as_text(columns: Sequence[str], rows: Sequence[Mapping[str, object]], format: str) -> str:
    """Return the rows in one of the `FORMATS`, ending in a newline."""
    if format == "json":
        records = [{name: _json_value(row[name]) for name in columns} for row in rows]
        return json.dumps(records, ensure_ascii=False, indent=1, default=str) + "\n"
    cells = [[row[name] for name in columns] for row in rows]
    if format == "csv":
        text = io.StringIO()
        csv.writer(text, lineterminator="\n").writerows(
            [_csv_cell(cell) for cell in line] for line in [columns, *cells]
        )
        return text.getvalue()
    shown = [[_table_cell(cell) for cell in line] for line in cells]
    return tabulate.tabulate(shown, columns, disable_numparse=True) + "\n"


def escape_formula(cell: str) -> str:
    """Return the text of a cell, behind an apostrophe if a spreadsheet would run it."""
    runs = _FORMULA_START.match(cell) and not _SIGNED_NUMBER.fullmatch(cell)
    return f"'{cell}" if runs else cell


def _json_value(value: object) -> object:
    """Return a value that JSON can hold: NaN becomes null, and infinity becomes text."""
    if isinstance(value, float) and not math.isfinite(value):
        return None if math.isnan(value) else json.dumps(value)
    if isinstance(value, Mapping):
        return {key: _json_value(item) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return [_json_value(item) for item in value]
    return value


def _compound(value: object) -> str:
    return json.dumps(_json_value(value), ensure_ascii=False, default=str)


def _csv_cell(value: object) -> object:
    if isinstance(value, str):
        return escape_formula(value)
    if isinstance(value, Mapping | list | tuple):
        return _compound(value)
    return None if isinstance(value, float) and math.isnan(value) else value


def _table_cell(value: object) -> str:
    if value is None or (isinstance(value, float) and math.isnan(value)):
        return ""
    if isinstance(value, float):
        return f"{value:.4f}" if abs(value) >= 0.001 or not value else f"{value:.3g}"
    if isinstance(value, list | tuple) and all(isinstance(item, str) for item in value):
        text = ", ".join(value)
    else:
        text = _compound(value) if isinstance(value, Mapping | list | tuple) else str(value)
    return re.sub(r"[\x00-\x1f\x7f-\x9f]", " ", text)  # a terminal would obey these
