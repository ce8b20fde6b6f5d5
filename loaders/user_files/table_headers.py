"""Telling the titles, the header and the first row of data apart at the top of a user's table.

A header can only be above the data, and a row of words that the lexicon knows is data unless
something else marks it as a header. Where both readings are plausible, the user is asked.
"""

import re
from collections import Counter
from collections.abc import Callable, Collection, Mapping, Sequence
from itertools import combinations, islice, zip_longest

from sensegraph import limits
from sensegraph.base.errors import InputError
from sensegraph.graph.schema import spelt_pos
from sensegraph.loaders.user_files.sheets import SPACES, Cells

LookUp = Callable[[Collection[str]], Mapping[str, Collection[str]]]
"""Takes texts, and gives the parts of speech of those that the lexicon knows."""

NO_VALUE = frozenset(["", "na", "n/a", "nan", "null", "none", "-", "?", "#n/a"])
NUMBER = re.compile(r"[+\-−]?(\d+([.,]\d*)?|[.,]\d+)([eE][+\-]?\d+)?%?")
LIST_HEADINGS = frozenset(
    ["word", "words", "term", "terms", "lemma", "lemmas", "synset", "synsets"]
)
TERM_HEADINGS = LIST_HEADINGS | frozenset(
    "sense concept item token vocabulary source target cue prime stimulus response other "  # noqa: SIM905
    "left right first second".split()
)
RATING_HEADING = re.compile(
    r"\b(sim(ilar\w*|lex|verb)?|scores?|ratings?|mean|average|avg|humans?|gold|rel(ated\w*)?|judge?ments?)\b"
)
"""To be searched for in a heading's `heading_words`."""

_OTHER_HEADINGS = frozenset(
    "id index no number pos count freq frequency rank value label category participant".split()  # noqa: SIM905
)
_NUMBERED_HEADING = re.compile(r"(?:(.*[^\W\d_])[ _.-]*([12])|(?:(.+)[ _.-]|(word|term))?([abxy]))")
_NO_ANSWER = re.compile(r"\d|^(inf|skip|miss|unsure|unknown|blank|tbd|todo|pending)")
_MOST_ROWS_ABOVE = 30


class UnclearTableError(InputError):
    """A table can be read in two ways. The message names the option that chooses between them."""


def nothing_known(_texts: Collection[str]) -> dict[str, list[str]]:
    """Know no term. This is the `LookUp` for a table that is read without a lexicon."""
    return {}


def heading_words(heading: str) -> list[str]:
    """Return the words of a heading in lower case: `mean` and `rating` for `meanRating_2`."""
    return re.findall(r"[^\W\d_]+", re.sub(r"(?<=[a-z])(?=[A-Z])", " ", heading).lower())


def extent(row: Sequence[str]) -> int:
    """Return the number of cells up to the last that is filled."""
    return next((at for at in range(len(row), 0, -1) if row[at - 1]), 0)


def usual_extent(rows: Sequence[Cells]) -> int:
    """Return the commonest `extent`. Titles come first, so later rows win a tie."""
    return Counter(map(extent, reversed(rows))).most_common(1)[0][0] if rows else 0


def aside(row: Sequence[str], separator: str, *, terms_first: bool = False) -> str | None:
    """Return why a row is not data ("empty", "comment" or "markup"), or None if it is data.

    `#` also starts ids such as `#1`, but only where the first column does not hold the terms.
    """
    if not any(row):
        return "empty"
    first = row[0]
    if first.startswith("#") and not re.fullmatch(r"#(N/A|[A-Z/0]+[!?])", first):
        is_id = any(row[1:]) and first[1:].isdecimal()
        if separator != SPACES and " " not in first:
            is_id = is_id or sum(any(map(str.isalpha, cell)) for cell in row[1:]) >= 2
        return None if is_id and not terms_first else "comment"
    if re.fullmatch(r"sep=.?|```\w*|[-=:+ ]*[-=]{3}[-=:+ ]*+", "".join(row)[:1000]):
        return "markup"
    return None


def numeric_columns(rows: Sequence[Cells]) -> list[int]:
    """Return the columns that mostly hold numbers. A recurring word, as `skipped`, counts once."""
    numeric = []
    for at, column in enumerate(islice(zip_longest(*rows, fillvalue=""), limits.MOST_COLUMNS)):
        values = [cell for cell in column if cell.lower() not in NO_VALUE]
        words = [cell for cell in values if not NUMBER.fullmatch(cell)]
        numbers = len(values) - len(words)
        # The first two columns are likelier to be terms, among which `007` is one.
        if numbers > len(words) or (at >= 2 and len(words) > len(set(words)) <= numbers):
            numeric.append(at)
    return numeric


def numbered_headings(headings: Cells) -> list[tuple[int, int, str]]:
    """Return each two columns headed like `word1` and `word2`, or `a` and `b`, and their stem."""
    numbered = [
        (at, match[1] or match[3] or match[4] or "", match[2] or match[5])
        for at, heading in enumerate(headings[:100])
        if len(heading) < 100 and (match := _NUMBERED_HEADING.fullmatch(heading.lower()))
    ]
    return [
        (left, right, stem)
        for (left, stem, one), (right, other_stem, two) in combinations(numbered, 2)
        if stem == other_stem and one + two in ("12", "ab", "xy")
        # Not `vitamin a`, nor `dog#n#1`.
        if not stem or stem in TERM_HEADINGS or (one == "1" and stem.isalpha())
    ]


def uncommented(row: Cells) -> Cells:
    """Return a header without the `#` that some files put before it. A lone `#` is a heading."""
    return [cell.lstrip("# ") or cell for cell in row[:1]] + row[1:]


def row_with(rows: list[Cells], required: Sequence[Collection[str]]) -> int | None:
    """Return the first row near the top that has one name, in lower case, of each of `required`."""
    for at, row in enumerate(rows[:_MOST_ROWS_ABOVE] if required else ()):
        cells = {cell.lower() for cell in uncommented(row)}
        if all(cells.intersection(names) for names in required):
            return at
    return None


class TableTop:
    """The first rows of a table that has `least` or more columns. Positions count from 0."""

    def __init__(
        self, name: str, rows: list[Cells], separator: str, least: int, look_up: LookUp
    ) -> None:
        self._name, self._rows, self._separator = name, rows, separator
        self._least, self._look_up = least, look_up
        self._filled = [at for at, row in enumerate(rows) if not aside(row, separator)]
        self._width = (
            usual_extent([rows[at] for at in self._filled if extent(rows[at]) >= least]) or 1
        )
        wide = [rows[at] for at in self._filled if extent(rows[at]) >= min(self._width, 2)]
        self._numeric = numeric_columns(wide[1:] or wide) if self._width > least else []
        if self._width - len(self._numeric) < least:  # some of them must be terms after all
            self._numeric = numeric_columns(wide) if self._width > least else []

    def header_and_start(self, header: bool | None) -> tuple[int | None, int]:
        """Return the header's row, if there is one, and the first row of data."""
        top = self._filled[:_MOST_ROWS_ABOVE]
        if not top:
            return None, 0
        if header is not False and (found := self._sure_header(top, header)) is not None:
            return found, found + 1
        start = next((at for at in top if not self._is_title(at)), top[0])
        if header is not False and (found := self._commented_header(start)) is not None:
            return found, start
        if header is None and (self._is_header(start) is None or self._is_caption(start)):
            raise self._question(start)
        return (start, start + 1) if header else (None, start)

    def _question(self, at: int) -> UnclearTableError:
        shown = ", ".join(filter(None, self._rows[at]))[:80]
        return UnclearTableError(
            f"Row {at + 1} of {self._name} ({shown}) may be a header or data. "
            "Say which with --header or --no-header."
        )

    def _sure_header(self, top: list[int], wanted: bool | None) -> int | None:
        """Return the likeliest row that is plainly a header and has only titles above it."""
        headers: list[int] = []
        for at in top:
            if self._is_header(at):
                if headers and self._is_known_pair(at):
                    break
                headers.append(at)
            may_go_on = not headers or self._stands_apart(at) or self._separator == SPACES
            if not (may_go_on and self._may_be_title(at)):
                break
        if not headers:
            return None
        rows = self._rows
        found = max(
            headers,
            key=lambda at: (bool(numbered_headings(rows[at])), extent(rows[at]), at),
        )
        if not wanted and any(self._is_known_pair(at) for at in top if at < found):
            raise self._question(found)
        return found

    def _commented_header(self, start: int) -> int | None:
        for at in reversed(range(start)):
            row = uncommented(self._rows[at])
            is_comment = aside(self._rows[at], self._separator) == "comment"
            if is_comment and extent(row) == self._width and numbered_headings(row):
                return at
        return None

    def _words(self, at: int) -> list[str]:
        """Return the cells of a row that stand where terms could."""
        cells = enumerate(self._rows[at][: limits.MOST_COLUMNS])
        return [cell for column, cell in cells if cell and column not in self._numeric]

    def _figures(self, at: int) -> dict[int, str]:
        """Return the filled cells of a row that stand where the other rows have numbers."""
        row = self._rows[at]
        return {c: row[c] for c in self._numeric if c < len(row) and row[c].lower() not in NO_VALUE}

    def _is_known_pair(self, at: int) -> bool:
        words = self._words(at)
        is_sentence = self._separator == SPACES and len(self._rows[at]) > 2
        return len(words) > 1 and not is_sentence and set(words) <= set(self._look_up(words))

    def _is_before_gap(self, at: int) -> bool:
        return at + 1 < len(self._rows) and not any(self._rows[at + 1])

    def _stands_apart(self, at: int) -> bool:
        return self._is_before_gap(at) or sum(map(bool, self._rows[at])) < self._width

    def _is_caption(self, at: int) -> bool:
        """Return whether a row has several cells, fewer than usual, and an empty row below."""
        row = self._rows[at]
        return self._is_before_gap(at) and sum(map(bool, row)) > 1 and extent(row) < self._width

    def _is_prose(self, at: int) -> bool:
        """Return whether a row has a cell of several words, and no cell that is a known term."""
        words = self._words(at)
        return any(" " in word for word in words) and not self._look_up(words)

    def _may_be_title(self, at: int) -> bool:
        """Return whether a row would be a title if a header stood below it."""
        row = self._rows[at]
        if self._width == 1:
            return self._is_prose(at)
        if sum(map(bool, row)) == 1:
            return self._least > 1 or bool(self._numeric) or not self._look_up(self._words(at))
        figures = self._figures(at).values()
        if figures and all(map(NUMBER.fullmatch, figures)) and extent(row) == self._width:
            return False
        if self._separator == SPACES and figures:
            return True
        if self._is_known_pair(at):
            return extent(row) < self._width and self._least > 1
        return self._stands_apart(at) or self._is_prose(at)

    def _is_title(self, at: int) -> bool:
        """Return whether a row is a title even with no header below it."""
        row = self._rows[at]
        if self._is_header(at) or not self._may_be_title(at):
            return False
        if self._width == 1:
            below = self._rows[at + 1 : at + 2]
            return self._is_before_gap(at) or any(r[0].lower() in LIST_HEADINGS for r in below)
        if self._least == 1:  # the lines of a list may be of any length
            lacks_figures = bool(self._numeric) and not any(map(NUMBER.fullmatch, row))
            is_set_off = self._is_before_gap(at) or lacks_figures
            return is_set_off and self._is_prose(at)
        if self._separator == SPACES:
            is_misfit = len(row) != self._width or self._is_before_gap(at)
            has_number = any(map(NUMBER.fullmatch, row[self._least :]))
            return len(row) == 1 or (
                is_misfit and len(row) > 2 and (self._is_before_gap(at) or not has_number)
            )
        if sum(map(bool, row)) == 1:
            is_term = len(row) >= self._least and self._look_up(self._words(at))
            return self._is_before_gap(at) or not is_term
        has_number = any(map(NUMBER.fullmatch, row))
        is_phrase = any(" " in cell for cell in row) and not self._is_known_pair(at)
        if is_phrase and not has_number and extent(row) < self._width:
            return True
        if self._is_caption(at) and (has_number or is_phrase):
            return True
        return self._is_prose(at) and self._stands_apart(at)

    def _is_header(self, at: int) -> bool | None:
        """Return whether a row would be a header as the first row, or None if that is unclear."""
        row = uncommented(self._rows[at])
        words, figures = self._words(at), self._figures(at)
        if sum(map(bool, row)) < min(self._width, 2):
            return False
        labels = {c: cell for c, cell in figures.items() if not NUMBER.fullmatch(cell)}
        numbered = numbered_headings(row)
        if any(stem in TERM_HEADINGS or stem == "w" for *_, stem in numbered):
            return True
        if self._is_caption(at) and not numbered:
            return False  # a title, such as `Similarity study, spring term`
        unnamed = [cell for cell in row if cell]  # pandas numbers the columns that have no names
        if len(unnamed) > 1 and unnamed == [str(n) for n in range(len(unnamed))]:
            return True
        labels = {column: cell for column, cell in labels.items() if _is_label(cell)}
        if figures and not labels:
            return False
        known = self._look_up(words)
        if self._least > 1 and any(not stem or row[c] not in known for c, _, stem in numbered):
            return True

        below = [self._rows[n] for n in self._filled if n > at and self._rows[n] != self._rows[at]]
        for column, cell in enumerate(row[: self._width if self._width <= 100 else 0]):
            cells = [other[column] for other in below if column < len(other)]
            if column in labels and cell in cells:  # as `skipped` is, and no heading
                return False
            is_pos = column >= self._least > 1 and cells and all(map(spelt_pos, cells))
            if is_pos and cell and not spelt_pos(cell):
                labels[column] = cell
        names = [cell for cell in row[: limits.MOST_COLUMNS] if _is_heading(cell, cell in known)]
        if labels:
            is_named = len(names) > 1 or any(cell in names for cell in labels.values())
            return True if is_named or len(set(labels.values())) > 1 or not known else None
        if self._width == 1:
            if known:
                return None if row[0].lower() in LIST_HEADINGS else False
            return bool(names) and not LIST_HEADINGS.isdisjoint(heading_words(row[0]))
        if len(names) < 2 or 2 * len(names) < len(words):
            return False
        return True if any(name not in known for name in names) else None


def _is_label(cell: str) -> bool:
    """Return whether text above numbers could be their heading, unlike `7.5*` or `#REF!`."""
    is_word = cell[0].isalpha() and not _NO_ANSWER.search(cell.lower())
    return is_word or cell == "#" or _is_heading(cell, is_term=False)


def _is_heading(cell: str, is_term: bool) -> bool:
    """Return whether a cell is a usual heading, or a short phrase with one that is no term."""
    words = heading_words(cell[:100])
    if len(words) > (1 if is_term else 3):
        return False
    usual = TERM_HEADINGS | _OTHER_HEADINGS
    return any(word in usual or RATING_HEADING.fullmatch(word) for word in words)
