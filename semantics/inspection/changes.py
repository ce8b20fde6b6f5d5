"""What was added, removed and moved between two wordnets.

Names and offsets change from one edition to the next, so synsets are paired by their content.
"""

from collections import Counter
from collections.abc import Callable, Hashable, Iterable, Iterator

from sensegraph.graph.schema import word_class
from sensegraph.semantics.inspection.outline import Concept, Outline
from sensegraph.semantics.inspection.results import CHANGES, Change

Clues = Callable[[Outline], Iterable[tuple[Hashable, str]]]
"""Things that tell a synset, each with the synset's id."""


def _by(clues: Callable[[Concept], Iterable[Hashable]]) -> Clues:
    return lambda outline: (
        ((word_class(synset.pos), clue), id_)
        for id_, synset in outline.synsets.items()
        for clue in clues(synset)
        if clue
    )


_EVIDENCE: tuple[Clues, ...] = (
    _by(lambda synset: [synset.ili]),
    _by(lambda synset: [(synset.offset, synset.definition, *sorted(synset.lemmas))]),
    _by(lambda synset: [synset.definition and (synset.definition, *sorted(synset.lemmas))]),
    lambda outline: ((key, synset) for _, key, synset in outline.senses if "%" in key),
    _by(lambda synset: [(synset.offset, lemma) for lemma in synset.lemmas]),
    _by(lambda synset: [synset.definition]),
    _by(lambda synset: [tuple(sorted(synset.lemmas))]),
)
"""The surest first."""


def counterparts(old: Outline, new: Outline) -> dict[str, str]:
    """The id in `new` of each synset of `old` that is still there."""
    paired: dict[str, str] = {}
    taken: set[str] = set()
    for clues in _EVIDENCE:
        theirs = _telling(clues(new), taken)
        votes = Counter(
            (id_, theirs[clue])
            for clue, id_ in _telling(clues(old), set(paired)).items()
            if clue in theirs
        )
        for before, after in sorted(votes, key=lambda pair: (-votes[pair], pair)):
            if before not in paired and after not in taken:
                paired[before] = after
                taken.add(after)
    return paired


def _telling(clues: Iterable[tuple[Hashable, str]], settled: set[str]) -> dict[Hashable, str]:
    """The clues that only one unsettled synset has."""
    owners: dict[Hashable, str] = {}
    for clue, id_ in clues:
        if id_ not in settled and owners.setdefault(clue, id_) != id_:
            owners[clue] = ""
    return {clue: id_ for clue, id_ in owners.items() if id_}


def changes(old: Outline, new: Outline) -> list[Change]:
    ranks = {change: rank for rank, change in enumerate(CHANGES)}
    return sorted(_changes(old, new), key=lambda c: (ranks[c.change], c.synset or c.was))


def _changes(old: Outline, new: Outline) -> Iterator[Change]:
    paired = counterparts(old, new)
    for id_ in new.synsets.keys() - paired.values():
        yield Change("added", id_, None, "", new.synsets[id_].definition)
    for was in old.synsets.keys() - paired.keys():
        yield Change("removed", None, was, old.synsets[was].definition, "")
    for was, id_ in paired.items():
        before, after = old.synsets[was], new.synsets[id_]
        # By their present names, as an old name may now be another synset's.
        had = sorted(paired.get(parent, f"{parent} (removed)") for parent in old.upward[was])
        if had != (has := sorted(new.upward[id_])):
            yield Change("moved", id_, was, ", ".join(had), ", ".join(has))
        if set(before.lemmas) != set(after.lemmas):
            yield Change("relabelled", id_, was, ", ".join(before.lemmas), ", ".join(after.lemmas))
        if before.definition != after.definition:
            yield Change("redefined", id_, was, before.definition, after.definition)
