"""The is-a hierarchy as arrays: ancestors, depth and information content of every synset."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from sensegraph.base.errors import InputError
from sensegraph.graph.schema import QUERY_DEPTH


class TooDeepError(InputError):
    """Some synset's way up has not ended after `QUERY_DEPTH` steps."""

    def __init__(self, synset: int) -> None:
        super().__init__(f"The taxonomy has a cycle or is over {QUERY_DEPTH} levels deep.")
        self.synset = synset


@dataclass(frozen=True)
class Closure:
    """Every synset's ancestors and depth. Synsets are numbered rows, and `*ROOT*` has none."""

    steps: sparse.csr_array
    """`steps[s, c]` is 1 + the fewest edges from s up to its ancestor c, s included."""
    levels: NDArray[np.int64]
    """The nodes on each synset's longest way up."""


def closure(size: int, children: NDArray[np.integer], parents: NDArray[np.integer]) -> Closure:
    """Return the ancestors of all `size` synsets, found by climbing the given is-a edges."""
    up = sparse.csr_array((np.ones(len(children), bool), (children, parents)), shape=(size, size))
    reached = sparse.eye_array(size, dtype=bool, format="csr")
    # Nearness falls with distance, so the running maximum keeps the shortest route.
    nearness: sparse.csr_array = reached.astype(np.int16)
    levels = np.zeros(size, np.int64)
    for edges in range(QUERY_DEPTH):
        if not reached.nnz:
            break
        levels += np.diff(reached.indptr) > 0
        nearness = nearness.maximum(reached.astype(np.int16) * np.int16(QUERY_DEPTH - edges))
        reached = reached @ up
    if reached.nnz:
        raise TooDeepError(int(np.flatnonzero(np.diff(reached.indptr))[0]))
    nearness.data = QUERY_DEPTH + 1 - nearness.data
    nearness.sort_indices()
    return Closure(nearness, levels)


def information_content(
    steps: sparse.csr_array, counts: NDArray[np.number], classes: NDArray[np.integer]
) -> NDArray[np.float64]:
    """Return -log of the share of its word class's counts under each synset, or NaN if none."""
    below = (steps > 0).T @ counts.astype(float)
    totals = np.bincount(classes, weights=counts)[classes]
    share = np.divide(totals, below, out=np.full(len(below), np.nan), where=below > 0)
    return np.asarray(np.log(np.maximum(share, 1)))  # rounding must not take the top below 0
