"""What the graph's relations say about two synsets of any parts of speech."""

import numpy as np
from scipy import sparse

from sensegraph.graph.index.wordnet import STEP_BITS
from sensegraph.graph.schema import QUERY_DEPTH
from sensegraph.semantics.compiled_loops import Array
from sensegraph.semantics.similarity.bulk import kernels
from sensegraph.semantics.similarity.bulk.synsets import SynsetArrays
from sensegraph.semantics.similarity.measures import MEASURES

_KEPT_BY_A_STEP = 0.8
"""About what `lin` gives a synset and its hypernym."""


class GraphEvidence:
    """Finds short routes and antonyms between synsets."""

    def __init__(self, synsets: SynsetArrays) -> None:
        self._synsets = synsets
        self._reachable = _reachable(synsets)
        self._heads = np.arange(len(synsets))
        """The head adjective of each satellite; any other synset is its own head."""
        pos, (a, b) = np.asarray(synsets.index.synset_pos), synsets.links(["SIMILAR_TO"])
        to_head = (pos[a] == ord("s")) & (pos[b] == ord("a"))
        self._heads[a[to_head]] = b[to_head]
        a, b = self._heads[synsets.links([], of_senses=["ANTONYM"])]
        self._opposed = np.unique(np.concatenate([a << 32 | b, b << 32 | a])[np.tile(a != b, 2)])

    def between(self, xs: Array, ys: Array) -> tuple[Array, Array]:
        """Return the shared information and the opposition of each pair of synsets, from 0 to 1.

        The first is `lin`, or what a short route suggests if that is more. Such a route may step
        sideways, so adjectives have one too. The second is 1 for antonyms, and for adjectives
        that are similar to antonyms.
        """
        synsets, lin = self._synsets, MEASURES["lin"]
        nodes = kernels.meet(*self._reachable, synsets.depths, synsets.ic(None), xs, ys)[0]
        assert lin.formula
        shared = lin.formula.evaluate(synsets.operands(xs, ys, set(lin.operands), None))
        by_route = np.where(nodes <= 3, _KEPT_BY_A_STEP ** (nodes - 1), 0)
        opposed = np.isin(self._heads[xs] << 32 | self._heads[ys], self._opposed)
        return np.fmax(shared, by_route), opposed.astype(float)


def _reachable(synsets: SynsetArrays) -> tuple[Array, Array]:
    """Return `synsets.ancestors`, with the synsets that are one step sideways added."""
    # Nearness falls with distance, so the maximum keeps the shortest way.
    nearness = synsets.steps().astype(np.int16)
    nearness.data = QUERY_DEPTH + 2 - nearness.data
    a, b = synsets.links(["SIMILAR_TO", "VERB_GROUP", "ALSO_SEE"], ["DERIVATION", "PERTAINYM"])
    sideways = sparse.csr_array((np.ones(len(a), bool), (a, b)), shape=nearness.shape)
    steps = nearness.maximum(sideways.astype(np.int16) * np.int16(QUERY_DEPTH))
    starts = steps.indptr.astype(np.uint32)
    entries = (steps.indices << STEP_BITS | QUERY_DEPTH + 2 - steps.data).astype(np.uint32)
    starts.flags.writeable = entries.flags.writeable = False  # or Numba compiles `meet` again
    return starts, entries
