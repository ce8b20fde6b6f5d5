"""What the encoder and the tag counts say about each term."""

import threading
from collections import defaultdict
from typing import NamedTuple

import numpy as np

from sensegraph.graph.store import cypher_file
from sensegraph.semantics.compiled_loops import Array
from sensegraph.semantics.encoder.model import Vectors, unit
from sensegraph.semantics.encoder.vector_cache import VectorCache
from sensegraph.semantics.lookup.terms import Term
from sensegraph.semantics.similarity.bulk.scorer import Scorer
from sensegraph.semantics.similarity.numbered_pairs import CLASS_BITS, SATELLITE

Key = tuple[str, int]
"""A known term, and the class bits of the senses that it may have."""

_MOST_KEPT = 100_000
_BROADER_SHARE = 0.5


class TermProfile(NamedTuple):
    synsets: Array
    weights: Array
    """Of the senses, summing to 1: the square roots of their smoothed tag counts."""
    glosses: Vectors
    word: Vectors
    meaning: Vectors
    """The weighted mean of `glosses`."""
    spelling: str


class TermProfiles:
    def __init__(self, scorer: Scorer, vectors: VectorCache) -> None:
        self._scorer, self._store, self._vectors = scorer, scorer.store, vectors
        self._kept: dict[Key, TermProfile] = {}
        self._lock = threading.Lock()

    def of(self, keys: list[Key]) -> list[TermProfile]:
        with self._lock:
            if len(self._kept) > _MOST_KEPT:
                self._kept.clear()
            if new := [key for key in keys if key not in self._kept]:
                self._kept |= zip(new, self._read(new), strict=True)
            return [self._kept[key] for key in keys]

    def _read(self, keys: list[Key]) -> list[TermProfile]:
        read = self._scorer.terms.read(text for text, _ in keys)
        terms = [read[text] for text, _ in keys]
        chosen = [_synsets(term, bits) for term, (_, bits) in zip(terms, keys, strict=True)]
        ids = list({id_ for synsets in chosen for id_ in synsets})
        glosses = self._glosses(ids)
        senses = self._store.run(cypher_file("terms/senses"), synsets=ids)
        counts = {(row["word"], row["synset"]): row["count"] for row in senses}
        lemmas = {row["synset"]: row["lemmas"][0] for row in senses}
        # The encoder knows English, so a synset or a foreign word stands for its first lemma.
        words = [
            next((w for w in t.words if (w, ids[0]) in counts), lemmas.get(ids[0], t.text))
            for t, ids in zip(terms, chosen, strict=True)
        ]

        profiles = []
        vectors = self._vectors.vectors(words)
        for term, synsets, word, vector in zip(terms, chosen, words, vectors, strict=True):
            tags = [sum(counts.get((w, id_), 0) for w in term.words) for id_ in synsets]
            weights = np.sqrt(np.add(tags, 1 / np.arange(1, len(tags) + 1)))
            own = np.stack([glosses[id_] for id_ in synsets])
            meaning = unit(weights.astype(np.float32) @ own)
            numbers = self._scorer.synsets.numbers(synsets)
            profiles.append(
                TermProfile(numbers, weights / weights.sum(), own, vector, meaning, word)
            )
        return profiles

    def _glosses(self, ids: list[str]) -> dict[str, Vectors]:
        """Of each synset's lemmas and definition, drawn a little towards its hypernyms'."""
        broader = defaultdict(list)
        for row in self._store.run(cypher_file("blended/broader"), synsets=ids):
            broader[row["id"]].append(row["broader"])
        needed = list({*ids, *(id_ for above in broader.values() for id_ in above)})
        about = self._store.run(cypher_file("bulk/describe"), synsets=needed)
        texts = [f"{', '.join(row['lemmas'])}: {row['definition']}" for row in about]
        plain = dict(zip([row["id"] for row in about], self._vectors.vectors(texts), strict=True))
        return plain | {
            id_: unit(
                plain[id_] + _BROADER_SHARE * unit(np.sum([plain[up] for up in sorted(above)], 0))
            )
            for id_, above in broader.items()
        }


def _synsets(term: Term, bits: int) -> list[str]:
    """The senses that have these class bits, nouns first, as the blends' weights were fitted."""
    if bits == SATELLITE:
        return term.of_class("s")
    return [id_ for pos, bit in CLASS_BITS.items() if bit & bits for id_ in term.of_class(pos)]
