"""Gloss vectors (Patwardhan and Pedersen 2006).

A word's vector counts the words of the glosses that it is in, scaled to a standard length. A
synset's vector is the sum of the vectors of the words in its own gloss and its neighbours'. Those
sums are nearly dense, so none is stored: each is added up from two sparse matrices when needed.
"""

from collections import defaultdict
from functools import partial
from itertools import count
from pathlib import Path

import numpy as np
from numba.extending import register_jitable
from scipy import sparse

from sensegraph.base.array_cache import Arrays, cached_arrays, packed, unpacked
from sensegraph.base.progress import say
from sensegraph.graph.index.wordnet import WordnetIndex
from sensegraph.graph.text import STOP_WORDS, content_runs
from sensegraph.semantics.compiled_loops import Array, compiled
from sensegraph.semantics.similarity.bulk.lesk import GROUP_LINKS, count_matrix
from sensegraph.semantics.similarity.bulk.synsets import SynsetArrays
from sensegraph.semantics.similarity.results import no_definitions

Sparse = tuple[Array, Array, Array]
"""The starts of a matrix's rows, its columns and its values."""

_MOST_USES = 1000
"""A word that the glosses use more often says little about any of them, and is left out."""
_WORD_LENGTH = 10_000
"""The length of a word's vector. Rounded to whole numbers, it adds up alike in any order."""
_WORDS_SHOWN = 12
_MANY_LENGTHS = 20_000
"""A job that needs the lengths of more vectors than this computes and caches them all."""


class GlossVectors:
    """Scores pairs of one wordnet's synsets, with one choice of gloss groups."""

    def __init__(self, synsets: SynsetArrays, cache: Path, groups: tuple[str, ...]) -> None:
        size = len(synsets)
        self._is_empty = bool(no_definitions(synsets.index))
        read = cached_arrays(cache / "gloss-words.npz", partial(_gloss_words, synsets.index))
        self._words = unpacked(read["words"])
        uses = count_matrix(read["glosses"], read["used"], (size, len(self._words)))
        owners, sources = np.hstack([GROUP_LINKS[group](synsets) for group in groups])
        members = count_matrix(owners, sources, (size, size))
        members.data[:] = 1
        self._glosses = _arrays(members @ uses)
        together = sparse.csr_array(uses.T @ uses, dtype=float)
        lengths = np.sqrt((together * together).sum(axis=1)).repeat(np.diff(together.indptr))
        together.data = (together.data * _WORD_LENGTH / lengths).round()
        self._contexts = _arrays(together)
        self._squares = np.full(size, np.nan)
        """Each vector's squared length, once it has been needed."""
        self._file = cache / f"gloss-vector-lengths-{'-'.join(groups)}.npz"

    def scores(self, xs: Array, ys: Array) -> Array:
        """Return the cosine of each pair of synsets, or 0 if either has no words."""
        if self._is_empty:
            return np.full(len(xs), np.nan)
        needed = np.union1d(xs, ys)
        needed = needed[np.isnan(self._squares[needed])]
        if len(needed) > _MANY_LENGTHS:
            self._squares = cached_arrays(self._file, self._all_squares)["squares"].copy()
        else:
            self._squares[needed] = self._products(needed, needed)
        lengths = np.sqrt(self._squares[xs] * self._squares[ys])
        return np.asarray(self._products(xs, ys) / np.maximum(lengths, 1))

    def working(self, x: int, y: int) -> dict[str, float]:
        """Return what the context words that matter most add to the cosine, and then the rest."""
        first, second = np.zeros((2, len(self._words)))
        for vector, synset in (first, x), (second, y):
            _add_compiled(self._glosses, self._contexts, synset, vector)
        parts = first * second / np.maximum(np.sqrt((first @ first) * (second @ second)), 1)
        ranked = np.argsort(-parts, kind="stable")[: np.count_nonzero(parts)]
        found = {self._words[at]: float(parts[at]) for at in ranked[:_WORDS_SHOWN]}
        if len(rest := ranked[_WORDS_SHOWN:]):
            found["all other words"] = float(parts[rest].sum())
        return found

    def _products(self, xs: Array, ys: Array) -> Array:
        order, found = np.argsort(xs, kind="stable"), np.empty(len(xs))
        found[order] = _dot_products(self._glosses, self._contexts, xs[order], ys[order])
        return found

    def _all_squares(self) -> Arrays:
        say("Measuring every gloss vector (once for each wordnet)")
        every = np.arange(len(self._squares), dtype=np.int32)
        return {"squares": self._products(every, every)}


def _gloss_words(index: WordnetIndex) -> Arrays:
    """Return the content words of the definitions and examples, and the synset of each use."""
    say("Reading the words of the glosses (once for each wordnet)")
    stop_words = STOP_WORDS.union(index.manifest.stop_words)
    numbers: defaultdict[str, int] = defaultdict(count().__next__)
    glosses: list[int] = []
    used: list[int] = []
    for synset in range(len(index.synset_ids)):
        text = "; ".join([index.definitions[synset], *index.examples[synset]])
        runs = content_runs(text, stop_words)
        used += [numbers[word[0].casefold()] for run in runs for word in run]
        glosses += [synset] * (len(used) - len(glosses))
    uses = np.array([glosses, used], np.int32)
    uses = uses[:, np.bincount(uses[1])[uses[1]] <= _MOST_USES]
    return {"words": packed(list(numbers)), "glosses": uses[0], "used": uses[1]}


def _arrays(matrix: sparse.csr_array) -> Sparse:
    rows = sparse.csr_array(matrix)
    return rows.indptr.astype(np.uint32), rows.indices.astype(np.uint32), rows.data.astype(np.int32)


@register_jitable  # type: ignore[untyped-decorator]
def _add(glosses: Sparse, contexts: Sparse, synset: int, vector: Array) -> None:
    """Add a synset's gloss vector to `vector`."""
    starts, words, counts = contexts
    for use in range(glosses[0][synset], glosses[0][synset + 1]):
        word, times = glosses[1][use], float(glosses[2][use])
        for at in range(starts[word], starts[word + 1]):
            vector[words[at]] += times * counts[at]


@compiled
def _add_compiled(glosses: Sparse, contexts: Sparse, synset: int, vector: Array) -> None:
    _add(glosses, contexts, synset, vector)


@compiled
def _dot_products(glosses: Sparse, contexts: Sparse, xs: Array, ys: Array) -> Array:
    """Return the dot product of each pair's vectors."""
    starts, words, counts = contexts
    vector, products = np.zeros(len(starts) - 1), np.zeros(len(starts) - 1)
    owners = np.full(len(starts) - 1, -1)  # whose vector each word's product was taken with
    totals = np.zeros(len(xs))
    for pair in range(len(xs)):
        x, y = xs[pair], ys[pair]
        if pair == 0 or x != xs[pair - 1]:
            vector[:] = 0
            _add(glosses, contexts, x, vector)
        for use in range(glosses[0][y], glosses[0][y + 1]):
            word = glosses[1][use]
            if owners[word] != x:
                product = 0.0
                for at in range(starts[word], starts[word + 1]):
                    product += vector[words[at]] * counts[at]
                owners[word], products[word] = x, product
            totals[pair] += products[word] * glosses[2][use]
    return totals
