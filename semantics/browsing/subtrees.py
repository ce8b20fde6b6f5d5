"""Everything under a synset, to the detail that a picture can show."""

from dataclasses import dataclass

from sensegraph.base.display import shown
from sensegraph.semantics.browsing.synsets import SynsetRecord, Synsets, query, read_synset
from sensegraph.semantics.similarity.results import Query


@shown()
@dataclass(frozen=True, slots=True)
class Branch:
    """A synset in a subtree, with the branches under it."""

    synset: SynsetRecord
    share: float
    """Its part of the whole tree. A synset's share is split among its hyponyms by their sizes."""
    branches: list["Branch"]
    """The largest first."""
    hyponyms: int
    """How many it has, those that are left out of `branches` included."""

    @property
    def query(self) -> Query:
        """The Cypher that gives the same hyponyms and sizes."""
        return query("hyponyms", synset=self.synset.id)


def subtree(synsets: Synsets, top: str, levels: int, least_share: float) -> Branch:
    """Return the tree under `top`: all hyponyms, and lower branches with `least_share` or more."""
    index = synsets.store.current_index()

    def branch(synset: int, share: float, level: int) -> Branch:
        hyponyms = index.hyponyms[synset]
        sizes = {child: index.below[child] + 1 for child in hyponyms} if level < levels else {}
        total = sum(sizes.values())
        shares = [(child, share * size / total) for child, size in sizes.items()]
        shares.sort(key=lambda part: -part[1])
        kept = [branch(*part, level + 1) for part in shares if not level or part[1] >= least_share]
        return Branch(read_synset(index, synset), share, kept, len(hyponyms))

    return branch(index.synset_ids.find(top), 1, 0)
