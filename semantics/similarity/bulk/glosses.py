"""Extended Lesk as a sparse dot product.

A phrase's first, second, ... use within one gloss group are separate features, so two groups
share as many as the one with fewer uses has. A synset's row is the sum of its groups' rows.
"""

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from scipy import sparse

from sensegraph.base.array_cache import Arrays, cached_arrays
from sensegraph.base.progress import say
from sensegraph.graph.store import Store, cypher_file
from sensegraph.semantics.compiled_loops import Array
from sensegraph.semantics.similarity.bulk import kernels
from sensegraph.semantics.similarity.bulk.synsets import SynsetArrays, positions
from sensegraph.semantics.similarity.results import no_definitions


class GlossPhrases:
    def __init__(self, store: Store, synsets: SynsetArrays, groups: tuple[str, ...]) -> None:
        path = store.cache_path(f"lesk-1-{'-'.join(groups)}.npz")
        arrays = cached_arrays(path, lambda: _read(store, synsets, groups))
        self._rows = tuple(arrays[name] for name in ("starts", "features", "groups", "weights"))
        self._is_empty = bool(no_definitions(store))

    def overlaps(self, xs: Array, ys: Array) -> Array:
        if self._is_empty:
            return np.full(len(xs), np.nan)
        starts, features, groups, weights = self._rows
        return kernels.overlap(starts, features, groups, weights, xs, ys)


def _read(store: Store, synsets: SynsetArrays, groups: tuple[str, ...]) -> Arrays:
    say("Reading the definitions into arrays (once for each wordnet)")
    size = len(synsets)
    own = store.columns(cypher_file("bulk/phrases"))
    lists = pa.array(own["phrases"], pa.list_(pa.string()))
    phrases = lists.flatten().dictionary_encode()
    holders = synsets.numbers(own["id"])[np.asarray(pc.list_parent_indices(lists))]
    uses = _counts(holders, np.asarray(phrases.indices), (size, len(phrases.dictionary)))

    query = cypher_file("similarity/gloss_groups") + cypher_file("bulk/gloss_sources")
    found = store.columns(query, synsets=own["id"], groups=list(groups))
    group = positions(found["gloss_group"], pa.array(groups, pa.large_string()))
    rows = synsets.numbers(found["id"]) * len(groups) + group
    sources = _counts(rows, synsets.numbers(found["source"]), (size * len(groups), size))

    counted = (sources @ uses).tocoo()
    times = counted.data
    most = np.zeros(uses.shape[1], np.int64)
    np.maximum.at(most, counted.col, times)
    nth_use = np.arange(times.sum()) - np.repeat(times.cumsum() - times, times)
    features = np.repeat((most.cumsum() - most)[counted.col], times) + nth_use
    summed = _counts(np.repeat(counted.row // len(groups), times), features, (size, most.sum()))
    is_long = np.asarray(pc.match_substring(phrases.dictionary, " "))
    return {
        "starts": summed.indptr.astype(np.uint32),
        "features": summed.indices.astype(np.uint32),
        "groups": summed.data.astype(np.uint8),
        "weights": np.repeat(1 + is_long, most).astype(np.uint8),
    }


def _counts(rows: Array, columns: Array, shape: tuple[int, int]) -> sparse.csr_array:
    return sparse.csr_array((np.ones(len(rows), np.int32), (rows, columns)), shape=shape)
