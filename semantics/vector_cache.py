"""The encoder's vectors for texts, computed as they are needed and then kept."""

from collections.abc import Callable, Sequence
from pathlib import Path

import numpy as np

from sensegraph.graph.row_cache import cached_rows
from sensegraph.semantics.encoder import DIMENSIONS, Encoder, Vectors


class VectorCache:
    """`encoder` is called only when a text is new."""

    def __init__(self, path: Path, encoder: Callable[[], Encoder]) -> None:
        self._path, self.encoder = path, encoder

    def vectors(self, texts: Sequence[str]) -> Vectors:
        by_length = sorted(texts, key=len)  # the encoder batches texts of one length
        rows = cached_rows(self._path, by_length, self._encoded, "Encoding words and definitions")
        joined = b"".join([rows[text] for text in texts])
        return np.frombuffer(joined, np.float32).reshape(len(texts), DIMENSIONS)

    def _encoded(self, texts: list[str]) -> list[bytes]:
        return [vector.tobytes() for vector in self.encoder().encode(texts)]
