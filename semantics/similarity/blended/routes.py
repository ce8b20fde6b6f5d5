"""The graph's evidence about two synsets of any part of speech."""

import numpy as np
from scipy import sparse

from sensegraph import limits
from sensegraph.base.array_cache import Arrays, cached_arrays
from sensegraph.graph.store import Store, cypher_file
from sensegraph.semantics.compiled_loops import Array
from sensegraph.semantics.similarity.bulk import kernels
from sensegraph.semantics.similarity.bulk.synsets import SynsetArrays, ancestor_entries
from sensegraph.semantics.similarity.measures import MEASURES

_KEPT_BY_A_STEP = 0.8
"""About what `lin` gives a synset and its hypernym."""


class GraphEvidence:
    def __init__(self, store: Store, synsets: SynsetArrays) -> None:
        self._arrays = cached_arrays(
            store.cache_path("routes-1.npz"), lambda: _read(store, synsets)
        )
        self._synsets = synsets
        self._flat = np.zeros(len(synsets) + 1, np.int8), np.zeros(len(synsets) + 1)

    def between(self, xs: Array, ys: Array) -> tuple[Array, Array]:
        """The shared information and the opposition of each pair of synsets, from 0 to 1.

        The first is `lin`, or what a short route suggests if that is more. Such a route may step
        sideways, so adjectives have one too. The second is 1 for antonyms, and for adjectives
        that are similar to antonyms.
        """
        arrays, synsets = self._arrays, self._synsets
        nodes = kernels.meet(arrays["starts"], arrays["entries"], *self._flat, xs, ys)[0]
        lin = MEASURES["lin"]
        assert lin.formula
        shared = lin.formula.evaluate(synsets.operands(xs, ys, set(lin.operands), None))
        by_route = np.where(nodes <= 3, _KEPT_BY_A_STEP ** (nodes - 1), 0)
        opposed = np.isin(arrays["heads"][xs] << 32 | arrays["heads"][ys], arrays["opposed"])
        return np.fmax(shared, by_route), opposed.astype(float)


def _read(store: Store, synsets: SynsetArrays) -> Arrays:
    def pairs(query: str) -> tuple[Array, Array]:
        found = store.columns(cypher_file(f"blended/{query}"))
        return synsets.numbers(found["a"]), synsets.numbers(found["b"])

    # As in the closure itself, the maximum of a falling nearness keeps the shortest way.
    nearness = synsets.steps().astype(np.int16)
    nearness.data = limits.DEEPEST_TAXONOMY + 2 - nearness.data
    a, b = pairs("steps")
    sideways = sparse.csr_array((np.ones(len(a), bool), (a, b)), shape=nearness.shape)
    steps = nearness.maximum(sideways.astype(np.int16) * np.int16(limits.DEEPEST_TAXONOMY))
    steps.data = limits.DEEPEST_TAXONOMY + 2 - steps.data

    heads = np.arange(len(synsets))
    satellites, their_heads = pairs("heads")
    heads[satellites] = their_heads
    a, b = (heads[side] for side in pairs("opposites"))
    opposed = np.unique(np.concatenate([a << 32 | b, b << 32 | a])[np.tile(a != b, 2)])
    return {**ancestor_entries(steps), "heads": heads, "opposed": opposed}
