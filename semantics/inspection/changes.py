"""What was added, removed and moved between two wordnets.

Names and offsets change from one edition to the next, so synsets are paired by their content.
"""

from collections import Counter
from collections.abc import Callable, Hashable, Iterable, Iterator
from typing import NamedTuple

from sensegraph.graph.index.wordnet import WordnetIndex
from sensegraph.graph.schema import word_class
from sensegraph.semantics.inspection.results import CHANGES, Change


class _Concept(NamedTuple):
    """What a synset is recognised by in another edition."""

    pos: str
    offset: str
    lemmas: list[str]
    definition: str
    ili: str
    keys: list[str]


_CLUES: tuple[Callable[[_Concept], Iterable[Hashable]], ...] = (
    lambda its: [its.ili and (its.pos, its.ili)],
    lambda its: [(its.pos, its.offset, its.definition, *sorted(its.lemmas))],
    lambda its: [its.definition and (its.pos, its.definition, *sorted(its.lemmas))],
    lambda its: [key for key in its.keys if "%" in key],
    lambda its: [(its.pos, its.offset, lemma) for lemma in its.lemmas],
    lambda its: [its.definition and (its.pos, its.definition)],
    lambda its: [(its.pos, *sorted(its.lemmas))] if its.lemmas else [],
)
"""The ways to recognise a synset, the surest first. Each gives its clues; an empty one is none."""


def changes(old: WordnetIndex, new: WordnetIndex) -> list[Change]:
    """Return the changes from one wordnet to another, in the order of `CHANGES`, then by synset."""
    ranks = {change: rank for rank, change in enumerate(CHANGES)}
    return sorted(_changes(old, new), key=lambda c: (ranks[c.change], c.synset or c.was))


def _changes(old: WordnetIndex, new: WordnetIndex) -> Iterator[Change]:
    earlier, later = _concepts(old), _concepts(new)
    old_ids, new_ids = old.synset_ids.tolist(), new.synset_ids.tolist()
    paired = _counterparts(earlier, later)
    for at in set(range(len(later))).difference(paired.values()):
        yield Change("added", new_ids[at], None, "", later[at].definition)
    for at in set(range(len(earlier))).difference(paired):
        yield Change("removed", None, old_ids[at], earlier[at].definition, "")
    for then, now in paired.items():
        before, after, was, id_ = earlier[then], later[now], old_ids[then], new_ids[now]
        # The old parents go by their present names, as an old name may now be another synset's.
        had = sorted(
            new_ids[paired[parent]] if parent in paired else f"{old_ids[parent]} (removed)"
            for parent in old.hypernyms[then]
        )
        if had != (has := [new_ids[parent] for parent in new.hypernyms[now]]):
            yield Change("moved", id_, was, ", ".join(had), ", ".join(has))
        if set(before.lemmas) != set(after.lemmas):
            yield Change("relabelled", id_, was, ", ".join(before.lemmas), ", ".join(after.lemmas))
        if before.definition != after.definition:
            yield Change("redefined", id_, was, before.definition, after.definition)


def _concepts(index: WordnetIndex) -> list[_Concept]:
    keys = index.sense_keys.tolist()
    columns = index.synset_offsets, index.synset_lemmas, index.definitions, index.ilis
    classes = [word_class(chr(pos)) for pos in index.synset_pos]
    own_keys = ([keys[sense] for sense in index.synset_senses[at]] for at in range(len(classes)))
    return list(map(_Concept, classes, *(column.tolist() for column in columns), own_keys))


def _counterparts(old: list[_Concept], new: list[_Concept]) -> dict[int, int]:
    """Return the number in `new` of each synset of `old` that is still there."""
    paired: dict[int, int] = {}
    taken: set[int] = set()
    for clues in _CLUES:
        theirs = _unique_clues(new, clues, taken)
        votes = Counter(
            (synset, theirs[clue])
            for clue, synset in _unique_clues(old, clues, set(paired)).items()
            if clue in theirs
        )
        for before, after in sorted(votes, key=lambda pair: (-votes[pair], pair)):
            if before not in paired and after not in taken:
                paired[before] = after
                taken.add(after)
    return paired


def _unique_clues(
    concepts: list[_Concept], clues: Callable[[_Concept], Iterable[Hashable]], paired: set[int]
) -> dict[Hashable, int]:
    """Return each clue that only one of the synsets not yet `paired` has, with that synset."""
    owners: dict[Hashable, int] = {}
    for synset, concept in enumerate(concepts):
        for clue in () if synset in paired else filter(None, clues(concept)):
            if owners.setdefault(clue, synset) != synset:
                owners[clue] = -1
    return {clue: synset for clue, synset in owners.items() if synset >= 0}
