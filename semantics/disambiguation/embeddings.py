"""The encoder's vectors for corpus sentences and glosses, made when first needed and then kept."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np

from sensegraph.base.row_cache import cached_rows
from sensegraph.semantics.encoder.model import DIMENSIONS, Encoder, Vectors, unit

_QUOTES = {"``": '"', "''": '"'}


class Excerpt(NamedTuple):
    """Words, and which of them have their vectors kept."""

    words: tuple[str, ...]
    places: tuple[int, ...] = ()


def embed(encoder: Encoder, sentences: Sequence[Sequence[str]]) -> list[Vectors]:
    """`Encoder.in_context`, with the Treebank's quotation marks as people write them."""
    return encoder.in_context([[_QUOTES.get(word, word) for word in words] for words in sentences])


class Embeddings:
    """Keyed by their text, so every lexicon and every process shares them."""

    def __init__(self, encoder: Encoder, path: Path) -> None:
        self._encoder = encoder
        self._path = path

    def of(self, excerpts: Sequence[Excerpt]) -> list[Vectors]:
        """For each excerpt, the vector at each of its places and then that of the whole."""
        by_length = sorted(excerpts, key=lambda excerpt: len(excerpt.words))
        message = "Encoding examples of new words (done once)"
        rows = cached_rows(self._path, by_length, self._encoded, message)
        numbers = np.frombuffer(b"".join(rows.values()), np.int8).reshape(-1, DIMENSIONS)
        ends = np.cumsum([len(row) // DIMENSIONS for row in rows.values()], dtype=int)
        vectors = dict(zip(rows, np.split(unit(numbers.astype(np.float32)), ends), strict=False))
        return [vectors[excerpt] for excerpt in excerpts]

    def _encoded(self, excerpts: list[Excerpt]) -> list[bytes]:
        """A byte for each number: only directions matter, and these move by under a degree."""
        rows = []
        embedded = embed(self._encoder, [excerpt.words for excerpt in excerpts])
        for excerpt, vectors in zip(excerpts, embedded, strict=True):
            kept = vectors[[*excerpt.places, -1]]
            largest = np.maximum(np.abs(kept).max(axis=1, keepdims=True), 1e-12)
            rows.append(np.rint(kept / largest * 127).astype(np.int8).tobytes())
        return rows
