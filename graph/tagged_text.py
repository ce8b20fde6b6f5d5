"""Tagged text, as corpora give it and as disambiguation takes it."""

from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

OPEN_CLASSES = {"NOUN": "n", "VERB": "v", "ADJ": "a", "ADV": "r"}
"""The universal tags that a wordnet has words for, and their parts of speech."""

_PENN = {
    "NOUN": "NN NNS NNP NNPS NP NPS PROPN",
    "VERB": "VB VBD VBG VBN VBP VBZ MD AUX",
    "ADJ": "JJ JJR JJS",
    "ADV": "RB RBR RBS WRB",
    "PRON": "PRP PRP$ PP PP$ PR WP WP$",
    "DET": "DT EX PDT WDT",
    "ADP": "IN SCONJ",
    "PRT": "POS RP TO PART",
    "CONJ": "CC CCONJ",
    "NUM": "CD",
    ".": "PUNCT HYPH NFP -LRB- -RRB-",
}
_UNIVERSAL = {tag: name for name, tags in _PENN.items() for tag in (name, *tags.split())}


def universal_tag(tag: str) -> str:
    """Return the universal tag (one of Petrov, Das and McDonald's twelve) for a corpus's tag."""
    return _UNIVERSAL.get(tag.upper()) or ("X" if tag[:1].isalpha() else ".")


class Sentence(NamedTuple):
    words: Sequence[str]
    """A multi-word entry is one word, with spaces."""
    tags: Sequence[str]
    """Universal tags."""


class Target(NamedTuple):
    """A word whose sense is wanted or known."""

    id: str
    sentence: int
    place: int
    """Which word of the sentence it is."""
    lemma: str
    """It is spelt as a `Word.id`."""
    pos: str
    answers: tuple[str, ...] = ()
    """The senses that the corpus gives it."""
    span: tuple[int, int] | None = None
    """Its start and end in the text, if it was read from plain text."""
    plural: str = ""
    """An entry of its own that the word may also be, as *glasses* is beside *glass*."""
    is_name: bool = False
    """Whether it is a name, which can have no common noun's sense."""


class Passage(NamedTuple):
    """A stretch of one document."""

    document: str
    sentences: Sequence[Sentence]
    targets: Sequence[Target]


class CorpusEntry(NamedTuple):
    """A piece of a user's corpus: a row of a table, which is one context, or running text."""

    id: str
    row: int | None
    """Its number in the table or list. Running text has none."""
    text: str
    sense: str | None = None
    document: str | None = None
    cells: Mapping[str, str] = {}
    """A table's whole row, by the names of its columns."""
    fault: str = ""
    """Why the row cannot be used."""

    @property
    def is_row(self) -> bool:
        return self.row is not None


class Contexts(NamedTuple):
    """A word's corpus as it was read: tagged text or plain text, of which one is empty."""

    passages: Iterable[Passage]
    entries: Sequence[CorpusEntry]
    summary: str = ""
    """What was taken from a user's file, and what was left out."""
