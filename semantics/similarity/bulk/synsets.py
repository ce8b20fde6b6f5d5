"""A lexicon's synsets, numbered in order of id, with all their ancestors."""

from functools import cached_property, lru_cache

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from scipy import sparse

from sensegraph.base.array_cache import Arrays, cached_arrays, packed, unpacked
from sensegraph.base.progress import say
from sensegraph.graph import taxonomy
from sensegraph.graph.schema import word_class
from sensegraph.graph.store import Store, cypher_file
from sensegraph.semantics.compiled_loops import Array, in_shares
from sensegraph.semantics.similarity.bulk import kernels
from sensegraph.semantics.similarity.numbered_pairs import ANY_CLASS, CLASS_BITS, SATELLITE
from sensegraph.semantics.similarity.settings import InformationContent

_FEW = 5000


class SynsetArrays:
    """`depths` and `ic` have one more item than there are synsets: the last is `*ROOT*`."""

    def __init__(self, store: Store) -> None:
        arrays = cached_arrays(store.cache_path("synsets-1.npz"), lambda: _read(store))
        self.ids = pa.array(unpacked(arrays["ids"]), pa.large_string())
        self.classes = arrays["classes"]
        self._arrays = arrays
        self._heights = np.zeros(ANY_CLASS + 1, np.int16)
        for pos, depth in store.manifest.depths.items():
            self._heights[CLASS_BITS[pos]] = depth - 1
        self.taxonomies = sum(CLASS_BITS[pos] for pos in store.manifest.depths)
        self.ic = lru_cache(maxsize=8)(self._ic)

    def __len__(self) -> int:
        return len(self.classes)

    @cached_property
    def sense_classes(self) -> Array:
        """Each synset's class bit, with `SATELLITE` if it is one."""
        adjectives = np.flatnonzero(self.classes == CLASS_BITS["a"])
        satellites = pc.match_substring_regex(self.ids.take(adjectives), r"\.s\.\d+$")
        bits = self.classes.copy()
        bits[adjectives[np.asarray(satellites)]] |= SATELLITE
        return bits

    def numbers(self, ids: "list[str] | pa.Array") -> Array:
        """Each id's number, or -1."""
        if len(ids) > _FEW:
            return positions(ids, self.ids)
        listed = ids if isinstance(ids, list) else ids.to_pylist()
        return np.array([self._numbers.get(id_, -1) for id_ in listed], np.int32)

    @cached_property
    def _numbers(self) -> dict[str, int]:
        """Arrow hashes all the ids anew for each search, which a few look-ups should not pay."""
        return {id_: number for number, id_ in enumerate(self.ids.to_pylist())}

    def operands(
        self, xs: Array, ys: Array, names: set[str], source: InformationContent | None
    ) -> dict[str, Array]:
        """What the formulas need for each pair of synsets, which share a taxonomy."""
        arrays, ic = self._arrays, self.ic(source)
        met = kernels.meet(arrays["starts"], arrays["entries"], arrays["depths"], ic, xs, ys)
        found = dict(zip(("nodes", "depth", "up_a", "up_b", "ic_shared"), met, strict=True))
        if "height" in names:
            found["height"] = self._heights[self.classes[xs]]
        if "ic_a" in names:
            found["ic_a"], found["ic_b"] = ic[xs], ic[ys]
        return found

    def steps(self) -> sparse.csr_array:
        """The closure, with a last row and column for `*ROOT*`."""
        ancestors, steps = np.divmod(
            self._arrays["entries"].astype(np.int32), 1 << kernels.STEP_BITS
        )
        return sparse.csr_array((steps, ancestors, self._arrays["starts"].astype(np.int32)))

    def information_content(self, counts: Array) -> dict[str, float]:
        """By offset, from a count for each synset."""
        ic = taxonomy.information_content(self.steps()[:-1, :-1], counts, self.classes)
        offsets = unpacked(self._arrays["offsets"])
        return {offsets[at]: float(ic[at]) for at in np.flatnonzero(~np.isnan(ic)).tolist()}

    def _ic(self, source: InformationContent | None) -> Array:
        if source is None:
            return self._arrays["ic"]
        offsets = unpacked(self._arrays["offsets"])
        return np.array([*(source.by_offset.get(offset, np.nan) for offset in offsets), 0])


def positions(texts: "list[str] | pa.Array", among: pa.Array) -> Array:
    """Where each text is in `among`, or -1."""
    array = pa.array(texts, pa.large_string())
    parts = in_shares(len(array), lambda share: pc.index_in(array[share], among).fill_null(-1))
    return np.concatenate(parts)


def ancestor_entries(steps: sparse.csr_array) -> Arrays:
    """A closure, as `kernels.meet` takes it."""
    entries = steps.indices << kernels.STEP_BITS | steps.data
    return {"starts": steps.indptr.astype(np.uint32), "entries": entries.astype(np.uint32)}


def _read(store: Store) -> Arrays:
    say("Reading the taxonomy into arrays (once for each wordnet)")
    synsets = store.columns(cypher_file("bulk/synsets"))
    is_a = store.columns(cypher_file("taxonomy/is_a"))
    ids = pa.array(synsets["id"], pa.large_string())
    classes = np.array([CLASS_BITS[word_class(pos)] for pos in synsets["pos"]], np.uint8)
    depths = np.array([depth or 0 for depth in synsets["depth"]])

    rooted = sum(CLASS_BITS[pos] for pos in store.manifest.virtual_roots)
    tops = np.flatnonzero((classes & rooted > 0) & (depths == 2))
    children = np.concatenate([positions(is_a["child"], ids), tops])
    parents = np.concatenate([positions(is_a["parent"], ids), np.full(len(tops), len(ids))])
    steps = taxonomy.closure(len(ids) + 1, children, parents).steps
    return {
        "ids": packed(synsets["id"]),
        "offsets": packed(synsets["offset"]),
        "classes": classes,
        "depths": np.append(depths, 1).astype(np.int8),
        "ic": np.array([*synsets["ic"], 0], float),
        **ancestor_entries(steps),
    }
