"""Reading any table of a user's: its header, its columns by name, and its rows.

One rule holds throughout: each row of the file is given to the caller, or is named in the table's
`Account` with the reason why it was left out.

    with open_table(file, required=[("term", "word")]) as table:
        column = table.find("term", "word")
        table.take("terms", column)
        terms = [cells[column] for number, cells in table.rows()]
    tell(str(table.account))
"""

import re
from collections import Counter
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from itertools import islice

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from sensegraph import limits
from sensegraph.base.errors import InputError
from sensegraph.base.progress import counted
from sensegraph.loaders.user_files.sheets import SPACES, Cells, Sheet, opened
from sensegraph.loaders.user_files.table_headers import (
    LookUp,
    TableTop,
    aside,
    extent,
    nothing_known,
    row_with,
    uncommented,
    usual_extent,
)
from sensegraph.loaders.user_files.text_files import Source

CHUNK_ROWS = 200_000
_CHUNK_CELLS = 2_000_000
_MOST_NAMED_ROWS = 10
_SPACED_PAIR = re.compile(r"(\S+ +){2,}[+\-−]?\d+,\d")
"""As `dog cat 1,5`, whose comma is a decimal one."""
_MAY_BE_ASIDE = r"^(#|sep=|```|[\d\s=:+-]*$)"
"""Matches the joined cells of every row that `Table._reason` could leave out."""


@dataclass
class RowNumbers:
    """How many rows there are of some kind, and the numbers of the first few."""

    count: int = 0
    first: list[int] = field(default_factory=list)

    def add(self, numbers: Collection[int]) -> None:
        self.count += len(numbers)
        self.first += islice(numbers, _MOST_NAMED_ROWS - len(self.first))

    def __str__(self) -> str:
        more = self.count - len(self.first)
        listed = ", ".join(map(str, self.first))
        return f"row{'s' * (self.count > 1)} {listed}" + f" and {more:,} more" * bool(more)


@dataclass
class Account:
    """What was taken from a table. As text it is one line. Rows count from 1."""

    name: str
    sheet: str | None = None
    sheets: list[str] = field(default_factory=list)
    header: int | None = None
    """The header's row."""
    saved_as: str = ""
    """The encoding and the compression, unless the file is plain UTF-8."""
    columns: dict[str, str] = field(default_factory=dict)
    """Which columns were taken as what, as in `{"ratings": "'mean'"}`."""
    rows: int = 0
    """The rows taken. With the header and those left out, they are all the rows of the file."""
    left_out: dict[str, RowNumbers] = field(default_factory=dict)
    """The rows that were left out, by the reason why."""
    noted: dict[str, RowNumbers] = field(default_factory=dict)
    """The rows that were taken although something is amiss, by what that is."""

    def leave_out(self, reason: str, numbers: Collection[int], *, taken: bool = True) -> None:
        """Record rows as left out. `taken` says that the table had already given them out."""
        if len(numbers):
            self.left_out.setdefault(reason, RowNumbers()).add(numbers)
            self.rows -= len(numbers) * taken

    def note(self, fault: str, numbers: Collection[int]) -> None:
        if len(numbers):
            self.noted.setdefault(fault, RowNumbers()).add(numbers)

    def __str__(self) -> str:
        source = self.name if self.sheet is None else f"{self.name}, sheet {self.sheet!r}"
        if others := [repr(sheet) for sheet in self.sheets if sheet != self.sheet]:
            source += f" (not {', '.join(others)})"
        source += f" ({self.saved_as})" * bool(self.saved_as)
        parts = [f"header in row {self.header}" if self.header else "no header"]
        parts += [f"{role} in {columns}" for role, columns in self.columns.items()]
        line = f"Took {counted(self.rows, 'row')} of {source}: {'; '.join(parts)}."
        for verb, kinds in (("Left out", self.left_out), ("Noted", self.noted)):
            if kinds:
                line += f" {verb}: {'; '.join(f'{rows} ({why})' for why, rows in kinds.items())}."
        return line


class Table:
    """A table whose rows can be read once, by `rows` or by `chunks`. Columns count from 0."""

    def __init__(
        self,
        sheet: Sheet,
        separator: str,
        header: int | None,
        start: int,
        share_read: Callable[[], float | None],
    ) -> None:
        self._sheet, self._header, self._start = sheet, header, start
        self.separator, self.share_read = separator, share_read
        self.name = described(sheet)
        """What to call the table in a message."""
        self.account = Account(
            sheet.name, sheet.title, sheet.titles, None if header is None else header + 1
        )
        top = sheet.sample(separator)
        self.sample = [row for row in top[start:] if not aside(row, separator)]
        """The first rows of data, from which to work out what the columns hold."""
        usual = usual_extent(self.sample)
        headings = [] if header is None else uncommented(top[header])[: extent(top[header])]
        if separator == SPACES and self.sample and len(headings) > max(map(extent, self.sample)):
            headings = []  # spaces within the headings hide where they end
        self.usual_width = max(usual, len(headings))
        """A row with more cells than this is out of the ordinary."""
        self.width = max([len(headings), *map(extent, self.sample)])
        self.headings = headings + [""] * (self.width - len(headings))
        """One for each column; empty where a column has none."""
        self.terms_first = False
        """Set this if the first column holds terms: even `#1` then starts a comment."""
        self.has_comments = True
        """Unset this if `#` can start a row of data, as a hashtag starts a text."""
        self.index: int | None = None
        """Set this to a column of row numbers: a row with nothing else then counts as empty."""

    def cells(self, column: int) -> Cells:
        """Return a column's cells in the sample."""
        return [row[column] if column < len(row) else "" for row in self.sample]

    def find(self, *names: str) -> int | None:
        """Return the column headed by the first of these names that heads one, in any case."""
        lowered = [heading.lower() for heading in self.headings]
        return next((lowered.index(n.lower()) for n in names if n and n.lower() in lowered), None)

    def column(self, spec: str) -> int:
        """Return the column that a user names, by its number from 1 or by its heading."""
        spec = spec.strip()
        if spec.isdecimal() and 1 <= int(spec[:9]) <= self.width:
            return int(spec) - 1
        if (found := self.find(spec)) is None:
            named = ", ".join(filter(None, self.headings))
            has = f"the columns {named}" if named else f"{self.width} without headings"
            raise InputError(f"{self.name} has no column {spec!r}. It has {has}.")
        return found

    def label(self, column: int) -> str:
        """Return what to call a column in a message."""
        return repr(self.headings[column]) if self.headings[column] else f"column {column + 1}"

    def names(self, defaults: Mapping[int, str]) -> list[str]:
        """Return a distinct name for each column: its heading, its default, or `column3`."""
        names = [its or defaults.get(at, f"column{at + 1}") for at, its in enumerate(self.headings)]
        return [f"{name}_{at + 1}" if name in names[:at] else name for at, name in enumerate(names)]

    def take(self, role: str, *columns: int) -> None:
        """Record in the account that these columns are read as `role`, such as "ratings"."""
        if columns:
            self.account.columns[role] = " and ".join(map(self.label, columns))

    def rows(self) -> Iterator[tuple[int, Cells]]:
        """Yield each row of data with its number, without spaces around its cells."""
        for number, raw in enumerate(self._data(), self._start + 1):
            row = [cell.strip() for cell in raw]
            if reason := self._reason(row):
                self.account.leave_out(reason, [number], taken=False)
            else:
                self.account.rows += 1
                yield number, row
        self._finish()

    def chunks(self) -> Iterator[tuple[pd.DataFrame, "pd.Series[str]"]]:
        """Yield the rows as data frames of text, indexed by row number: faster than `rows`.

        Each comes with the cells that lie beyond its `width` columns, for rows that have any.
        """
        rows, first = self._data(), self._start + 1
        at_once = min(CHUNK_ROWS, _CHUNK_CELLS // self.width)
        # Tuples of text are not tracked by the garbage collector for long, as lists would be.
        while chunk := list(map(tuple, islice(rows, at_once))):
            yield self._frame(chunk, first)
            first += len(chunk)
        self._finish()

    def _finish(self) -> None:
        # The encoding shows only at the first accent, which may be in the last row.
        self.account.saved_as = self._sheet.text.saved_as if self._sheet.text else ""

    def _reason(self, row: Cells) -> str | None:
        if not self.has_comments:
            return None if any(row) else "empty"
        if self.index is not None and not any(row[: self.index] + row[self.index + 1 :]):
            return "empty" if "".join(row).isdecimal() else aside(row, self.separator)
        return aside(row, self.separator, terms_first=self.terms_first)

    def _data(self) -> Iterator[Cells]:
        """Return the rows from the first of data on. Those above it go into the account."""
        rows = self._sheet.rows(self.separator)
        for at, raw in enumerate(islice(rows, self._start)):
            row = [cell.strip() for cell in raw]
            if at != self._header:
                title = f"title {', '.join(filter(None, row))[:40]!r}"
                self.account.leave_out(aside(row, self.separator) or title, [at + 1], taken=False)
        return rows

    def _frame(
        self, rows: list[tuple[str, ...]], first: int
    ) -> tuple[pd.DataFrame, "pd.Series[str]"]:
        width = self.width
        lists = pa.array(rows, pa.list_(pa.large_string()))
        cells = pc.list_slice(lists, 0, width, return_fixed_size_list=True).values.fill_null("")
        cells = pc.utf8_trim_whitespace(cells)
        columns = (cells.take(np.arange(at, len(cells), width)) for at in range(width))
        frame = pd.DataFrame(
            {at: pd.array(column, dtype="str") for at, column in enumerate(columns)},
            index=pd.RangeIndex(first, first + len(rows)),
        )
        joined = pc.utf8_trim_whitespace(pc.binary_join(lists, pa.scalar("", pa.large_string())))
        kept = np.ones(len(rows), bool)
        for at in np.flatnonzero(pc.match_substring_regex(joined, _MAY_BE_ASIDE)).tolist():
            if reason := self._reason([cell.strip() for cell in rows[at]]):
                self.account.leave_out(reason, [first + at], taken=False)
                kept[at] = False
        self.account.rows += int(kept.sum())
        beyond = {
            first + at: text
            for at in np.flatnonzero(kept & (np.asarray(lists.value_lengths()) > width)).tolist()
            if (text := " | ".join(filter(None, map(str.strip, rows[at][width:]))))
        }
        return pd.DataFrame(frame[kept]), pd.Series(beyond, dtype="str")


def described(sheet: Sheet) -> str:
    """Return what messages call a sheet: its file's name, with its own if there are several."""
    if len(sheet.titles) < 2:
        return sheet.name
    return f"{sheet.name} (--sheet {sheet.title!r}, of {', '.join(map(repr, sheet.titles))})"


def heading_names(specs: Iterable[str]) -> list[Collection[str]]:
    """Return `open_table`'s `required` for the columns that a user gives by name or number."""
    return [[spec.strip().lower()] for spec in specs if not spec.strip().isdecimal()]


@contextmanager
def open_table(
    source: Source | pd.DataFrame,
    *,
    sheet: str | None = None,
    header: bool | None = None,
    required: Sequence[Collection[str]] = (),
    usual: Collection[str] = (),
    least: int = 1,
    look_up: LookUp = nothing_known,
) -> Iterator[Table]:
    """Open a table, or raise `UnclearTableError` if its first row may be a header or data.

    Args:
        sheet: A workbook's sheet, by name or by number from 1.
            Default: the first that has the `required` header, or else the first.
        header: Whether there is a header, if the user has said.
        required: For each column that is wanted by name, the names that it may have, in lower
            case. A row near the top that has them all is the header.
        usual: Headings, in lower case, that are words too. A row that has one is the header if
            it is the first, or is set off from a title above it.
        least: How many columns the table must have. From 2 on, spaces may separate them.
        look_up: Tells which cells are terms. A row of terms is data rather than a header.
    """
    required = () if header is False else required
    with opened(source, sheet) as (first, share_read):
        found = first if sheet or not required else _sheet_with(source, first, required)
        separator, rows = _separated(found, required, least)
        if least > 1 and max(map(extent, rows), default=0) > limits.MOST_COLUMNS:
            raise InputError(
                f"{found.name} has over {limits.MOST_COLUMNS:,} columns, which is the limit."
            )
        at = 0 if isinstance(source, pd.DataFrame) else row_with(rows, required)
        if at is None and header is not False:
            at = _usual_header(rows, separator, usual)
        if at is None:
            top = TableTop(described(found), rows, separator, least, look_up)
            yield Table(found, separator, *top.header_and_start(header), share_read)
        else:
            yield Table(found, separator, at, at + 1, share_read)


def _usual_header(rows: list[Cells], separator: str, usual: Collection[str]) -> int | None:
    if (at := row_with(rows, [usual])) is None:
        return None
    titles = [row for row in rows[:at] if not aside(row, separator)]
    is_wider = all(extent(row) < extent(rows[at]) for row in titles)
    return at if is_wider or (len(titles) <= 2 and not any(rows[at - 1])) else None


def _sheet_with(
    source: Source | pd.DataFrame, first: Sheet, required: Sequence[Collection[str]]
) -> Sheet:
    """Return the first sheet of a workbook that has the `required` header, or else `first`."""
    if len(first.titles) > 1 and row_with(first.sample(""), required) is None:
        for title in first.titles:
            with opened(source, title) as (sheet, _):  # a workbook's cells outlive its file
                if row_with(sheet.sample(""), required) is not None:
                    return sheet
    return first


def _separated(
    sheet: Sheet, required: Sequence[Collection[str]], least: int
) -> tuple[str, list[Cells]]:
    """Return the separator, and the first rows as it splits them. A tab for a lone column."""
    samples = {s: sheet.sample(s) for s in sheet.separators if s != SPACES or least > 1}
    fits = {separator: _fit(separator, rows, least) for separator, rows in samples.items()}
    # The header that was asked for settles it, for its cells are free of the data's punctuation.
    widths = {
        separator: extent(rows[at])
        for separator, rows in samples.items()
        if (at := row_with(rows, required)) is not None and extent(rows[at]) >= least
        if separator != SPACES or max(fits, key=fits.__getitem__) == SPACES
    }
    best = max(widths, key=widths.__getitem__) if widths else max(fits, key=fits.__getitem__)
    return best, samples[best]


def _fit(separator: str, rows: list[Cells], least: int) -> tuple[int, int, int]:
    """Return a rank for a separator, which is higher the more rows it gives the same width."""
    filled = [row for row in rows if not aside(row, separator)]
    wide = [row for row in filled if sum(map(bool, row)) > 1]
    if least > 1 and wide:  # titles may outnumber the rows of a short table
        filled = filled[filled.index(wide[0]) :] if len(wide) > 1 else filled
    if not wide or 2 * len(wide) < len(filled):
        return 0, 0, 0
    if separator == "," and all(_SPACED_PAIR.match(f"{row[0]},{row[1]}") for row in wide):
        return 0, 0, 0
    usual = max((count, width) for width, count in Counter(map(len, wide)).items())
    return {"\t": 3, SPACES: 1}.get(separator, 2), *usual
