"""Recognising a wordnet's synsets in another edition, in which names and offsets have changed."""

from collections import Counter
from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from typing import NamedTuple

from sensegraph.graph.index.wordnet import WordnetIndex
from sensegraph.graph.schema import word_class


class SynsetClues(NamedTuple):
    """What a synset is recognised by. A text that the wordnet lacks is empty."""

    pos: str
    """`n`, `v`, `a` or `r`."""
    offset: str
    lemmas: list[str]
    definition: str
    ili: str
    keys: list[str]
    """The ids of its senses."""


class Counterpart(NamedTuple):
    row: int
    """The synset's place in the other list."""
    way: str
    """What the two have in common, such as `ILI` or `sense keys`."""


Clues = Callable[[SynsetClues], Iterable[Hashable]]

_WAYS: tuple[tuple[str, Clues], ...] = (
    ("ILI", lambda its: [its.ili and (its.pos, its.ili)]),
    ("words and definition", lambda its: [(its.pos, its.offset, its.definition, *_words(its))]),
    (
        "words and definition",
        lambda its: [its.definition and (its.pos, its.definition, *_words(its))],
    ),
    ("sense keys", lambda its: [key for key in its.keys if "%" in key]),
    ("id", lambda its: [":" in its.offset and its.offset]),  # a URI, or an id like GO:0008150
    ("id", lambda its: [(its.pos, its.offset, lemma) for lemma in its.lemmas]),
    ("definition", lambda its: [its.definition and (its.pos, its.definition)]),
    ("words", lambda its: [] if its.definition else _same_words(its)),
)
"""The ways to recognise a synset, the surest first. Each gives its clues; an empty one is none."""


def _words(synset: SynsetClues) -> list[str]:
    return sorted(synset.lemmas)


def _same_words(synset: SynsetClues) -> list[Hashable]:
    return [(synset.pos, *_words(synset))] if synset.lemmas else []


def clues_of(index: WordnetIndex) -> list[SynsetClues]:
    """Return the clues of every synset, in the index's order."""
    keys = index.sense_keys.tolist()
    columns = index.synset_offsets, index.synset_lemmas, index.definitions, index.ilis
    classes = [word_class(chr(pos)) for pos in index.synset_pos]
    own_keys = ([keys[sense] for sense in index.synset_senses[at]] for at in range(len(classes)))
    return list(map(SynsetClues, classes, *(column.tolist() for column in columns), own_keys))


def pair_synsets(
    old: Sequence[SynsetClues], new: Sequence[SynsetClues], *, by_words: bool = False
) -> dict[int, Counterpart]:
    """Return, by its place, the counterpart in `new` of each synset of `old` that has one.

    No two synsets get the same counterpart. With `by_words`, those that are left over are also
    paired if they have the same words under different definitions, which may be another meaning.
    """
    paired: dict[int, Counterpart] = {}
    taken: set[int] = set()
    for way, clues in (*_WAYS, *[("words", _same_words)] * by_words):
        theirs = _unique_clues(new, clues, taken)
        votes = Counter(
            (synset, theirs[clue])
            for clue, synset in _unique_clues(old, clues, set(paired)).items()
            if clue in theirs
        )
        for (before, after), _ in votes.most_common():
            if before not in paired and after not in taken:
                paired[before] = Counterpart(after, way)
                taken.add(after)
    return paired


def _unique_clues(
    synsets: Sequence[SynsetClues], clues: Clues, paired: set[int]
) -> dict[Hashable, int]:
    """Return each clue that only one of the synsets not yet `paired` has, with that synset."""
    owners: dict[Hashable, int] = {}
    for row, synset in enumerate(synsets):
        for clue in () if row in paired else filter(None, clues(synset)):
            if owners.setdefault(clue, row) != row:
                owners[clue] = -1
    return {clue: row for clue, row in owners.items() if row >= 0}


def merged_synsets(
    old: Sequence[SynsetClues], new: Sequence[SynsetClues], paired: Mapping[int, Counterpart]
) -> dict[int, int]:
    """Return, for old synsets with no counterpart, the new one that took most of their senses."""
    owners = {key: row for row, synset in enumerate(new) for key in synset.keys if "%" in key}
    earlier = {later.row: old[row] for row, later in paired.items()}
    merged: dict[int, int] = {}
    for row in set(range(len(old))).difference(paired):
        takers = Counter(
            owners[key]
            for key in old[row].keys
            if key in owners and not _has_word_of(earlier.get(owners[key]), key)
        )
        merged.update((row, taker) for taker, _ in takers.most_common(1))
    return merged


def _has_word_of(synset: SynsetClues | None, key: str) -> bool:
    """If a synset always had the word, the key that it has now may just have been renumbered."""
    stem = key[: key.rindex("%") + 1]
    return synset is not None and any(its.startswith(stem) for its in synset.keys)
