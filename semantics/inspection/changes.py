"""What was added, removed and moved between two wordnets.

Names and offsets change from one edition to the next, so synsets are paired by their content.
"""

from collections.abc import Iterator

from sensegraph.graph.counterparts import clues_of, pair_synsets
from sensegraph.graph.index.wordnet import WordnetIndex
from sensegraph.semantics.inspection.results import CHANGES, Change


def changes(old: WordnetIndex, new: WordnetIndex) -> list[Change]:
    """Return the changes from one wordnet to another, in the order of `CHANGES`, then by synset."""
    ranks = {change: rank for rank, change in enumerate(CHANGES)}
    return sorted(_changes(old, new), key=lambda c: (ranks[c.change], c.synset or c.was))


def _changes(old: WordnetIndex, new: WordnetIndex) -> Iterator[Change]:
    earlier, later = clues_of(old), clues_of(new)
    old_ids, new_ids = old.synset_ids.tolist(), new.synset_ids.tolist()
    paired = {then: now.row for then, now in pair_synsets(earlier, later, by_words=True).items()}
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
