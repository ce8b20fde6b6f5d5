"""Working out, from its first rows, how a file of pairs is laid out."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import combinations, zip_longest

from sensegraph.graph.errors import InputError
from sensegraph.graph.schema import spelt_pos
from sensegraph.loaders.sheets import SPACES, Cells, Sheet, is_comment

MOST_COLUMNS = 2000
NO_VALUE = frozenset(["", "na", "n/a", "nan", "null", "none", "-", "?", "#n/a"])
TERM_HEADINGS = frozenset(
    "word words term terms lemma lemmas synset synsets sense concept item token vocabulary "  # noqa: SIM905
    "source target cue prime response other".split()
)

_NUMBER = re.compile(r"[+\-−]?(\d+([.,]\d*)?|[.,]\d+)([eE][+\-]?\d+)?")
_NUMBERED_HEADING = re.compile(r"(?:(.*[^\W\d_])[ _.-]*([12])|(?:(.+)[ _.-]|(word|term))?([abxy]))")
_RATING_HEADING = re.compile(r"sim|score|rating|mean|average|human|gold|related|judg")
_SPACED_PAIR = re.compile(r"(\S+ +){2,}[+\-−]?\d+,\d")
"""As `dog cat 1,5`, whose comma is a decimal one."""
_WORDS_OR_HEADINGS = ({"left", "right"}, {"first", "second"})
_MOST_ROWS_ABOVE = 30


@dataclass(frozen=True)
class Layout:
    """Columns are positions, from 0."""

    separator: str
    skip: int
    """The rows above the first pair: titles and the header."""
    names: list[str]
    terms: tuple[int, int]
    pos: list[int]
    """One for both terms, one for each, or none."""
    ratings: list[int]
    """The column of ratings, or the candidates if that is not clear."""
    index: int | None


class _NoPairsError(InputError):
    """This separator gives no two columns of terms; another may."""


def find_layout(sheet: Sheet, columns: Sequence[str], header: bool | None) -> Layout:
    """`columns` are names or numbers from 1: the two terms', and perhaps the ratings'."""
    if columns and len(columns) not in (2, 3):
        raise InputError("--columns takes the two columns of terms, and perhaps that of ratings.")
    failures: list[_NoPairsError] = []
    samples = {separator: sheet.sample(separator) for separator in sheet.separators}
    for separator, rows in sorted(samples.items(), key=_fit, reverse=True):
        filled = [row for row in rows if any(row) and not is_comment(row)]
        if not filled:
            raise InputError(f"{sheet.name} holds no pairs.")
        wide = [row for row in filled if len(row) > 1]
        if max(map(len, filled)) > MOST_COLUMNS:
            raise InputError(f"{sheet.name} has over {MOST_COLUMNS:,} columns, which is the limit.")
        if 2 * len(wide) >= len(filled) and not (failures and separator == SPACES):
            try:
                return _layout(sheet.name, separator, rows, wide, columns, header)
            except _NoPairsError as failure:
                failures.append(failure)
    raise failures[0] if failures else InputError(f"{sheet.name} has one column; pairs need two.")


def _fit(sample: tuple[str, list[Cells]]) -> tuple[int, int, int]:
    """Cells may hold punctuation, so the mark that gives most rows one width is the separator."""
    separator, rows = sample
    wide = [row for row in rows if len(row) > 1 and any(row) and not is_comment(row)]
    if separator == "," and all(_SPACED_PAIR.match(f"{row[0]},{row[1]}") for row in wide):
        return 0, 0, 0
    usual = max(
        ((count, width) for width, count in Counter(map(len, wide)).items()), default=(0, 0)
    )
    return {"\t": 3, SPACES: 1}.get(separator, 2), *usual


def _layout(
    name: str,
    separator: str,
    rows: list[Cells],
    wide: list[Cells],
    columns: Sequence[str],
    header: bool | None,
) -> Layout:
    usual = Counter(map(len, reversed(wide))).most_common(1)[0][0]
    numeric = _numeric_columns(wide[1:] or wide) if usual > 2 else []
    at = None if header is False else _header_row(name, rows, numeric, columns, header)
    # With no header, what stands above the first row of two cells is a title.
    skip = rows.index(wide[0]) if at is None else at + 1
    headings = [] if at is None else _uncommented(rows[at])
    body = [row for row in rows[skip:] if any(row) and not is_comment(row)]
    if not body:
        raise InputError(f"{name} holds a header and no pairs.")
    if separator == SPACES and len(headings) != usual:
        headings = []  # spaces within the headings hide where they end
    width = len(headings) or (usual if separator == SPACES else max(map(len, body)))
    cells = [[row[at] if at < len(row) else "" for row in body] for at in range(width)]

    numeric = _numeric_columns(body) if width > 2 else []
    pos = [at for at in range(width) if width > 2 and _holds_pos(cells[at])]
    text = [at for at in range(width) if any(cells[at]) and at not in numeric + pos]
    chosen = [_column(name, spec, headings, width) for spec in columns]
    first, second = chosen[:2] or _term_columns(name, headings, text, width)

    others = [at for at in numeric if at not in (first, second) and at < width]
    index = 0 if 0 in others and all(c.isdigit() for c in cells[0] if c) else None
    ratings = [at for at in others if at != index]
    named = [at for at in ratings if headings and _RATING_HEADING.search(headings[at].lower())]
    pos = [at for at in pos if at not in (first, second)]
    defaults = {first: "a", second: "b"} | dict.fromkeys(pos[:1], "pos")
    names = [
        heading or defaults.get(at, f"column{at + 1}")
        for at, heading in zip_longest(range(width), headings)
    ]
    names = [f"{n}_{at + 1}" if n in names[:at] else n for at, n in enumerate(names)]
    return Layout(
        separator, skip, names, (first, second), pos[:2], chosen[2:] or named[:1] or ratings, index
    )


def _uncommented(row: Cells) -> Cells:
    return [cell.lstrip("# ") for cell in row[:1]] + row[1:]


def _numeric_columns(rows: list[Cells]) -> list[int]:
    numeric = []
    for at, column in enumerate(zip_longest(*rows, fillvalue="")):
        values = [cell for cell in column if cell.lower() not in NO_VALUE]
        if 2 * sum(bool(_NUMBER.fullmatch(cell)) for cell in values) > len(values):
            numeric.append(at)
    return numeric


def _holds_pos(column: Cells) -> bool:
    return any(column) and all(spelt_pos(cell) for cell in column if cell)


def _header_row(
    name: str, rows: list[Cells], numeric: list[int], columns: Sequence[str], wanted: bool | None
) -> int | None:
    """The last row above the data that names columns, or has text over a column of numbers."""
    asked = {spec.strip().lower() for spec in columns if not spec.strip().isdigit()}
    found = first = None
    unsure = False
    for at, row in enumerate(rows[:_MOST_ROWS_ABOVE]):
        cells = [cell.lower() for cell in _uncommented(row)]
        if sum(map(bool, cells)) < 2:
            continue
        if asked and asked <= set(cells):
            return at
        if is_comment(row):
            found = at if first is None and _named_terms(cells) else found
            continue
        first = at if first is None else first
        values = [cells[c] for c in numeric if c < len(cells) and cells[c] not in NO_VALUE]
        if values and all(map(_NUMBER.fullmatch, values)) and len(values) == len(numeric):
            break
        # A mistyped rating, such as `7.5*` or `#REF!`, does not make its row a header.
        words = [value for value in values if value[0].isalpha() and not value.startswith("inf")]
        if _named_terms(cells, loosely=bool(words) or at == first or not any(rows[at - 1])):
            return at
        if words and (found is None or not re.search(r"\d", "".join(words))):
            found, unsure = at, len(words) == 1 and bool(re.search(r" \d", words[0]))  # `about 7`
    if first is None or wanted:
        return first if found is None else found
    only_words = not numeric and {cell.lower() for cell in rows[first]} in _WORDS_OR_HEADINGS
    if (found is None and only_words) or (found == first and unsure):
        raise InputError(
            f"The first row of {name} ({', '.join(rows[first])}) may be a header or a pair. "
            "Say which with --header or --no-header."
        )
    return found


def _named_terms(headings: Cells, *, loosely: bool = True) -> tuple[int, int] | None:
    """Two headings such as `word1` and `word2`; `loosely`, also such as `cue` and `target`."""
    numbered = [
        (at, match[1] or match[3] or match[4] or "", match[2] or match[5])
        for at, heading in enumerate(headings)
        if (match := _NUMBERED_HEADING.fullmatch(heading.lower()))
    ]
    for (left, stem, one), (right, other_stem, two) in combinations(numbered, 2):
        # Not `vitamin a`, nor `dog#n#1`.
        is_any_name = loosely and one == "1" and stem.isalpha() and stem not in ("pos", "id")
        is_heading = is_any_name or not stem or stem in TERM_HEADINGS
        if is_heading and stem == other_stem and one + two in ("12", "ab", "xy"):
            return left, right
    plain = [at for at, heading in enumerate(headings) if heading.lower() in TERM_HEADINGS]
    return (plain[0], plain[1]) if loosely and len(plain) == 2 else None


def _term_columns(name: str, headings: Cells, text: list[int], width: int) -> Sequence[int]:
    if width == 2:
        return 0, 1
    if len(text) == 2:
        return text
    if (named := _named_terms(headings)) and (len(text) < 2 or set(named) <= set(text)):
        return named
    if len(text) < 2:
        raise _NoPairsError(f"{name} has no two columns of terms. Name them with --columns.")
    if text[1] == text[0] + 1 and text[2] > text[1] + 1:
        return text[:2]  # the pair, then its figures, then a label
    shown = ", ".join(repr(headings[at]) if headings else str(at + 1) for at in text)
    raise InputError(
        f"Any of the columns {shown} of {name} could hold the terms. "
        f"Name the two with --columns, as in --columns {text[0] + 1},{text[1] + 1}."
    )


def _column(name: str, spec: str, headings: Cells, width: int) -> int:
    spec = spec.strip()
    if spec.isdigit() and 1 <= int(spec) <= width:
        return int(spec) - 1
    lowered = [heading.lower() for heading in headings]
    if spec.lower() not in lowered:
        has = f"the columns {', '.join(headings)}" if headings else f"{width} unnamed columns"
        raise _NoPairsError(f"{name} has no column {spec!r}. It has {has}.")
    return lowered.index(spec.lower())
