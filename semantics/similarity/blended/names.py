"""Every synset's first lemma under the encoder, which is quick beside encoding its definition."""

from functools import cache, partial
from typing import NamedTuple

import numpy as np

from sensegraph.base.array_cache import Arrays, cached_arrays, packed, unpacked
from sensegraph.base.progress import meter
from sensegraph.graph.schema import PARTS_OF_SPEECH
from sensegraph.graph.store import cypher_file
from sensegraph.semantics.compiled_loops import Array
from sensegraph.semantics.encoder.model import DIMENSIONS, Vectors
from sensegraph.semantics.encoder.vector_cache import VectorCache
from sensegraph.semantics.similarity.bulk.scorer import Scorer
from sensegraph.semantics.similarity.numbered_pairs import CLASS_BITS

_BATCH = 2000


class Named(NamedTuple):
    """The synsets of one part of speech."""

    synsets: Array
    names: Array
    """For each synset, its place in `words` and `vectors`."""
    words: list[str]
    vectors: Vectors


class Names:
    def __init__(self, scorer: Scorer, vectors: VectorCache) -> None:
        self._scorer, self._vectors = scorer, vectors
        self.of = cache(self._of)

    def _of(self, pos: str) -> Named:
        path = self._scorer.store.cache_path(f"names-1-{pos}.npz")
        arrays = cached_arrays(path, partial(self._read, pos), self._vectors.path.name)
        words, vectors = unpacked(arrays["words"]), arrays["vectors"].astype(np.float32)
        return Named(arrays["synsets"], arrays["names"], words, vectors)

    def _read(self, pos: str) -> Arrays:
        synsets = self._scorer.synsets
        ids = synsets.ids.filter(synsets.classes == CLASS_BITS[pos]).to_pylist()
        found = self._scorer.store.columns(cypher_file("bulk/describe"), synsets=ids)
        firsts = [lemmas[0] if lemmas else "" for lemmas in found["lemmas"]]
        words = sorted(dict.fromkeys(firsts), key=len)  # the encoder batches texts of one length
        vectors = np.empty((len(words), DIMENSIONS), np.float16)
        message = f"Encoding the {PARTS_OF_SPEECH[pos]}s (once for each wordnet)"
        with meter(message, len(words)) as advance:
            for start in range(0, len(words), _BATCH):
                batch = words[start : start + _BATCH]
                vectors[start : start + _BATCH] = self._vectors.encoder().encode(batch)
                advance(len(batch))
        places = {word: at for at, word in enumerate(words)}
        return {
            "synsets": synsets.numbers(found["id"]),
            "names": np.array([places[word] for word in firsts], np.int32),
            "words": packed(words),
            "vectors": vectors,
        }
