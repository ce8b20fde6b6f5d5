"""Parsers for the lines of WordNet's database files, and for the glosses in them."""

import re
import sys
from collections.abc import Callable, Iterator
from itertools import islice
from pathlib import Path
from typing import NamedTuple, TypeVar
from unicodedata import normalize

from sensegraph import limits
from sensegraph.base.errors import DataError
from sensegraph.graph.text import sense_key, without_marker
from sensegraph.loaders.user_files.text_files import read_lines

_CLAUSE = re.compile(r'(?:"[^"]*"|[^;"])+')
# Prose that runs into its examples without a semicolon: `travel up, "We ascended"`.
_RUN_ON = re.compile(r'((?:[^"(]|\([^)]*\))*?)(?:[,:]?\s*e\.g\.,?|[,:]|(?<=\)))\s*(".*)')
_QUOTATION = r'"([^"]*)"\s*(?:-+\s*([^"]+)|(\([^"]*\))|([A-Z][^"]*))?'
_QUOTATIONS = re.compile(rf"(?>{_QUOTATION}[\s,.:]*(?:(?:or|and) )?)+")
_USAGE_NOTE = re.compile(r'"[^"]*" (?:is|means|are) ')
_LIFE_DATES = re.compile(r"\(\d{3,4}-\d{0,4}\)")


def split_gloss(gloss: str) -> tuple[str, list[str]]:
    """Return a gloss's definition, with any usage notes, and its examples, with their credits.

    >>> split_gloss('sparing; "a sparing man; and wise"- Anon')
    ('sparing', ['a sparing man; and wise — Anon'])
    """
    gloss = gloss.strip()
    clauses = _mended_clauses(gloss) if gloss.count('"') % 2 else _CLAUSE.findall(gloss)
    definition: list[str] = []
    examples: list[str] = []
    for clause in filter(None, map(str.strip, clauses)):
        if '"' in clause and (run_on := _RUN_ON.fullmatch(clause)):
            definition.append(run_on[1].strip())
            clause = run_on[2]
        if clause.startswith("-") and examples:
            examples[-1] += f" — {clause.lstrip('- ')}"
        elif not clause.startswith('"') or not definition:
            definition.append(clause)
        elif _QUOTATIONS.fullmatch(clause):
            for text, credit, remark, bare_credit in re.findall(_QUOTATION, clause):
                if _LIFE_DATES.fullmatch(remark):
                    definition[-1] += f" {remark}"
                    remark = ""
                credit = (credit or bare_credit).strip()
                examples.append(f"{text.strip()} {f'— {credit}' if credit else remark}".strip())
        elif _USAGE_NOTE.match(clause):
            definition.append(clause)
        else:  # dialogue: `"Now listen," he began`
            examples.append(clause)
    return "; ".join(filter(None, definition)), [example for example in examples if example]


def _mended_clauses(gloss: str) -> list[str]:
    """Return the clauses of a gloss that lacks a quotation mark, with each example in quotes."""
    first, *rest = gloss.split(";")
    examples = [
        '"{}"'.format(clause.strip(" \"':").replace('"', "'")) if '"' in clause else clause
        for clause in rest
    ]
    return [first if first.count('"') % 2 == 0 else first.replace('"', ""), *examples]


T = TypeVar("T")


Place = int
"""A synset's offset and word class in one number, as offsets repeat across the files."""

_CLASSES = {"n": 0, "v": 1, "a": 2, "s": 2, "r": 3}
KEY_CLASSES = dict(zip("12345", "nvara", strict=True))
"""The word class for the digit after a sense key's `%`."""
_EDITION = re.compile(r"\s+\d+ (.*?word ?net \S+) Copyright", re.IGNORECASE)


class DataLine(NamedTuple):
    """One line of a data file."""

    offset: int
    lexfile: int
    pos: str
    lemmas: list[str]
    pointers: list[tuple[str, Place, int]]
    """Symbol, target, and the source's and target's word numbers as two bytes (0 for a synset)."""
    frames: list[tuple[int, int]]
    gloss: str


def place(pos: str, offset: int) -> Place:
    return 4 * offset + _CLASSES[pos]


def edition(data_file: Path) -> str:
    """Return the wordnet's name as its licence gives it, or else its folder's name."""
    found = (_EDITION.match(line, endpos=500) for line in islice(_lines(data_file), 60))
    return next((name[1] for name in found if name), data_file.absolute().parent.name)


def parsed(path: Path, parse: Callable[[str], T], *, optional: bool = False) -> Iterator[T]:
    if optional and not path.exists():
        return
    for number, line in enumerate(_lines(path), start=1):
        if line.strip() and not line.startswith("  "):  # the licence is indented
            try:
                yield parse(normalize("NFC", line))
            except OverflowError as error:
                raise DataError(f"{path}, line {number}, has {error}.") from error
            except (ValueError, LookupError) as error:
                raise DataError(f"{path}, line {number}, is malformed: {line[:60]!r}") from error


def _lines(path: Path) -> Iterator[str]:
    return read_lines(path, limits.MOST_DATABASE_BYTES)


def data_line(line: str) -> DataLine:
    head, _, gloss = line.partition("|")
    if len(gloss.strip()) > limits.LONGEST_GLOSS:
        raise OverflowError(
            f"a gloss of over {limits.LONGEST_GLOSS:,} characters, which is the limit"
        )
    fields = head.split()
    words_end = 4 + 2 * int(fields[3], 16)
    pointers_end = words_end + 1 + 4 * int(fields[words_end])
    if fields[2] not in _CLASSES or not 4 < words_end < pointers_end:
        raise ValueError
    return DataLine(
        int(fields[0]),
        int(fields[1]),
        fields[2],
        [without_marker(lemma) for lemma in fields[4:words_end:2]],
        [
            (
                sys.intern(fields[at]),
                place(fields[at + 2], int(fields[at + 1])),
                int(fields[at + 3], 16),
            )
            for at in range(words_end + 1, pointers_end, 4)
        ],
        [
            (int(fields[at + 1]), int(fields[at + 2], 16))
            for at in range(pointers_end + 1, len(fields), 3)
        ],
        gloss,
    )


def index_line(line: str) -> tuple[str, list[int]]:
    """Return a word, and its synsets' offsets in the order of its senses."""
    fields = line.split()
    return fields[0].lower(), [int(offset) for offset in fields[-int(fields[2]) :]]


def sense_line(line: str) -> tuple[tuple[str, Place], tuple[str, int]]:
    """Return a word and its synset, then that sense's key and tag count."""
    key, offset, _, count = line.split()
    lemma, _, rest = key.rpartition("%")
    if not 0 <= int(count) < 10**9:
        raise ValueError
    return (lemma.lower(), place(KEY_CLASSES[rest[0]], int(offset))), (sense_key(key), int(count))


def lexname_line(line: str) -> tuple[int, str]:
    number, name, *_ = line.split()
    return int(number), name
