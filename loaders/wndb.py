"""Reading a folder of WordNet database files (`data.noun`, `index.noun`, ...)."""

import re
import unicodedata
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import TypeVar

from sensegraph.graph.errors import DataError
from sensegraph.graph.schema import word_class
from sensegraph.graph.text import sense_key, without_marker
from sensegraph.loaders.assembly import Link, Reading, SenseRow, SynsetRow
from sensegraph.loaders.glosses import split_gloss
from sensegraph.loaders.verb_frames import VERB_FRAMES

T = TypeVar("T")
Place = tuple[str, int]
"""A word class and an offset: offsets repeat across the files."""

FILES = {"n": "noun", "v": "verb", "a": "adj", "r": "adv"}

POINTERS = {
    "@": "HYPERNYM",
    "@i": "INSTANCE_HYPERNYM",
    "%p": "PART_MERONYM",
    "%m": "MEMBER_MERONYM",
    "%s": "SUBSTANCE_MERONYM",
    "*": "ENTAILMENT",
    ">": "CAUSE",
    "&": "SIMILAR_TO",
    "=": "ATTRIBUTE",
    "!": "ANTONYM",
    "+": "DERIVATION",
    "\\": "PERTAINYM",
    "<": "PARTICIPLE",
    "^": "ALSO_SEE",
    "$": "VERB_GROUP",
    ";c": "TOPIC_DOMAIN",
    ";r": "REGION_DOMAIN",
    ";u": "USAGE_DOMAIN",
}
INVERSE_POINTERS = {
    "~": "@",
    "~i": "@i",
    "#p": "%p",
    "#m": "%m",
    "#s": "%s",
    "-c": ";c",
    "-r": ";r",
    "-u": ";u",
}

_KEY_CLASSES = {"1": "n", "2": "v", "3": "a", "4": "r", "5": "a"}
_EDITION = re.compile(r"^\s+\d+ (.*?word ?net \S+) Copyright", re.IGNORECASE | re.MULTILINE)


@dataclass(slots=True)
class _Entry:
    """One line of a data file."""

    offset: int
    lexfile: int
    pos: str
    lemmas: list[str]
    pointers: list[tuple[str, Place, int, int]]
    """Symbol, target, and the source's and target's word numbers (0 for the whole synset)."""
    frames: list[tuple[int, int]]
    gloss: str


def holds_wndb(folder: Path) -> bool:
    return any((folder / f"data.{name}").exists() for name in FILES.values())


def read_wndb(folder: Path) -> Reading:
    present = {
        pos: name
        for pos, name in FILES.items()
        if (folder / f"data.{name}").exists() or (folder / f"index.{name}").exists()
    }
    entries: dict[Place, _Entry] = {}
    order: dict[tuple[str, str], list[int]] = {}
    reading = Reading(_edition(folder / f"data.{next(iter(present.values()))}"))
    for pos, name in present.items():
        for entry in _parsed(data := folder / f"data.{name}", _entry):
            if word_class(entry.pos) != pos:
                raise DataError(f"{data} holds synset {entry.offset:08d} of another word class.")
            if entries.setdefault((pos, entry.offset), entry) is not entry:
                raise DataError(f"{data} holds synset {entry.offset:08d} twice.")
        order |= {(lemma, pos): at for lemma, at in _parsed(folder / f"index.{name}", _index_line)}
        for form, *bases in _parsed(folder / f"{name}.exc", str.split, optional=True):
            reading.inflections += [(form, pos, base) for base in bases]
    keys = dict(_parsed(folder / "index.sense", _sense_line, optional=True))
    lexfiles = dict(_parsed(folder / "lexnames", _lexname_line, optional=True))

    owners: dict[str, Place] = {}
    ids: dict[Place, list[str]] = {}  # the synset's id, then its senses' by word number
    for place, entry in entries.items():
        pos = place[0]
        for lemma in entry.lemmas:
            if entry.offset not in order.get((lemma.lower(), pos), ()):
                raise DataError(
                    f"{folder / f'index.{FILES[pos]}'} does not list synset {entry.offset:08d} "
                    f"under {lemma!r}. The index and data files do not belong together."
                )
        synset = _synset(entry, order[entry.lemmas[0].lower(), pos], entries, lexfiles)
        reading.synsets.append(synset)
        ids[place] = [synset.id]
        for word, lemma in enumerate(entry.lemmas, start=1):
            folded = lemma.lower()
            number = order[folded, pos].index(entry.offset) + 1
            key, count = keys.get((folded, place)) or ("", 0)
            if keyless := not key or owners.setdefault(key, place) != place:
                key = f"{folded}#{pos}#{number}"
            if key not in ids[place]:  # case twins (`A`, `a`) are one sense
                if keyless:
                    reading.oddities["senses without a sense key"] += 1
                frames = _frames(entry, word) if entry.frames else []
                spelling = synset.lemmas[word - 1]
                reading.senses.append(SenseRow(key, spelling, number, count, frames, synset.id))
            ids[place].append(key)
    unmatched = sum(map(len, order.values())) - len(reading.senses)
    reading.oddities["senses in the index that the data files lack"] = unmatched
    _add_links(reading, entries, ids)
    return reading


def _frames(entry: _Entry, word: int) -> list[str]:
    numbers = sorted({frame for frame, of in entry.frames if of in (0, word)})
    return [VERB_FRAMES.get(frame, f"frame {frame}") for frame in numbers]


def _synset(
    entry: _Entry, senses: list[int], entries: dict[Place, _Entry], lexfiles: dict[int, str]
) -> SynsetRow:
    if entry.pos == "s":  # NLTK numbers a satellite among the word's satellites alone
        senses = [at for at in senses if ("a", at) in entries and entries["a", at].pos == "s"]
    definition, examples = split_gloss(entry.gloss)
    return SynsetRow(
        id=f"{entry.lemmas[0].lower()}.{entry.pos}.{senses.index(entry.offset) + 1:02d}",
        offset=f"{entry.offset:08d}-{entry.pos}",
        pos=entry.pos,
        lemmas=[lemma.replace("_", " ") for lemma in entry.lemmas],
        definition=definition,
        examples=examples,
        lexfile=lexfiles.get(entry.lexfile, f"{entry.lexfile:02d}"),
    )


def _add_links(reading: Reading, entries: dict[Place, _Entry], ids: dict[Place, list[str]]) -> None:
    mirrored = []
    for place, entry in entries.items():
        for symbol, target, source_word, target_word in entry.pointers:
            try:
                source = ("Sense" if source_word else "Synset", ids[place][source_word])
                end = ("Sense" if target_word else "Synset", ids[target][target_word])
            except LookupError:
                reading.oddities["relations left out for a missing target"] += 1
                continue
            if symbol in INVERSE_POINTERS:
                mirrored.append((POINTERS[INVERSE_POINTERS[symbol]], *end, *source))
            elif symbol in POINTERS:
                reading.links.append(Link(POINTERS[symbol], *source, *end))
            else:
                type_ = _own_type(symbol)
                reading.oddities[f"pointers of the wordnet's own, kept as {type_}"] += 1
                reading.links.append(Link(type_, *source, *end))
    stored = set(reading.links)
    for link in [Link(*link) for link in mirrored if link not in stored]:
        if Link(link.type, *link[3:], *link[1:3]) in stored:  # as in 3.0, of restrain.v.01
            reading.oddities["inverse pointers left out for contradicting a pointer"] += 1
        else:
            reading.oddities["relations given only by their inverse pointer"] += 1
            reading.links.append(link)


def _own_type(symbol: str) -> str:
    """`POINTER_QUESTION_MARK_X` for `?x`."""
    names = " ".join(c if c.isalnum() else unicodedata.name(c, "") for c in symbol[:4])
    return "_".join(["POINTER", *re.findall(r"[A-Z0-9]+", names.upper())])


def read_text(path: Path) -> str:
    try:
        text = path.read_text(encoding="utf-8-sig")
    except (OSError, UnicodeError) as error:
        raise DataError(f"Cannot read {path}: {error}") from error
    if "\0" in text:
        line = text.count("\n", 0, text.index("\0")) + 1
        raise DataError(f"{path}, line {line}, holds a NUL character. Save it as UTF-8 text.")
    return unicodedata.normalize("NFC", text)


def _edition(data_file: Path) -> str:
    found = _EDITION.search(read_text(data_file), endpos=5000)
    return found[1] if found else data_file.absolute().parent.name


def _parsed(path: Path, parse: Callable[[str], T], *, optional: bool = False) -> Iterator[T]:
    if optional and not path.exists():
        return
    for number, line in enumerate(read_text(path).split("\n"), start=1):
        if line.strip() and not line.startswith("  "):  # the licence is indented
            try:
                yield parse(line)
            except (ValueError, LookupError) as error:
                raise DataError(f"{path}, line {number}, is malformed: {line[:60]!r}") from error


def _entry(line: str) -> _Entry:
    head, _, gloss = line.partition("|")
    fields = head.split()
    words_end = 4 + 2 * int(fields[3], 16)
    pointers_end = words_end + 1 + 4 * int(fields[words_end])
    if word_class(fields[2]) not in FILES or words_end <= 4:
        raise ValueError
    return _Entry(
        offset=int(fields[0]),
        lexfile=int(fields[1]),
        pos=fields[2],
        lemmas=[without_marker(lemma) for lemma in fields[4:words_end:2]],
        pointers=[
            (
                fields[at],
                (word_class(fields[at + 2]), int(fields[at + 1])),
                *divmod(int(fields[at + 3], 16), 256),
            )
            for at in range(words_end + 1, pointers_end, 4)
        ],
        frames=[
            (int(fields[at + 1]), int(fields[at + 2], 16))
            for at in range(pointers_end + 1, len(fields), 3)
        ],
        gloss=gloss,
    )


def _index_line(line: str) -> tuple[str, list[int]]:
    fields = line.split()
    return fields[0].lower(), [int(offset) for offset in fields[-int(fields[2]) :]]


def _sense_line(line: str) -> tuple[tuple[str, Place], tuple[str, int]]:
    key, offset, _, count = line.split()
    lemma, _, rest = key.rpartition("%")
    place = (_KEY_CLASSES[rest[0]], int(offset))
    if not 0 <= int(count) < 10**9:
        raise ValueError
    return (lemma.lower(), place), (sense_key(key), int(count))


def _lexname_line(line: str) -> tuple[int, str]:
    number, name, *_ = line.split()
    return int(number), name
