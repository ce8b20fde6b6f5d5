"""Everything under a synset, to the detail that a picture can show."""

from dataclasses import dataclass

from sensegraph.semantics.browsing.synsets import Synset, Synsets, query
from sensegraph.semantics.similarity.results import Query


@dataclass(frozen=True, slots=True)
class Branch:
    synset: Synset
    share: float
    """Of the whole tree: a synset's share is split among its hyponyms by their sizes."""
    branches: list["Branch"]
    """The largest first."""
    hyponyms: int
    """How many it has, those that are left out of `branches` included."""

    @property
    def query(self) -> Query:
        """Gives the same hyponyms and sizes from the store."""
        return query("hyponyms", synset=self.synset.id)


def subtree(synsets: Synsets, top: str, levels: int, least_share: float) -> Branch:
    """All of the first level; further down, the branches that have `least_share` or more."""

    def split(node: str, share: float, level: int) -> list[tuple[str, float]]:
        children = synsets.hyponyms.get(node, ()) if level < levels else ()
        sizes = {child: synsets.below.get(child, 0) + 1 for child in children}
        total = sum(sizes.values())
        shares = [(child, share * size / total) for child, size in sizes.items()]
        shares.sort(key=lambda part: -part[1])
        return [part for part in shares if not level or part[1] >= least_share]

    def ids(node: str, share: float, level: int) -> list[str]:
        return [node, *(id_ for part in split(node, share, level) for id_ in ids(*part, level + 1))]

    read = synsets.read(ids(top, 1, 0))

    def branch(node: str, share: float, level: int) -> Branch:
        parts = split(node, share, level)
        branches = [branch(*part, level + 1) for part in parts]
        return Branch(read[node], share, branches, len(synsets.hyponyms.get(node, ())))

    return branch(top, 1, 0)
