"""The encoder's vectors for texts, computed as they are needed and then kept."""

from collections.abc import Callable, Sequence
from functools import cache
from pathlib import Path
from typing import Self

import numpy as np

from sensegraph.base.code_version import code_version
from sensegraph.base.row_cache import cached_rows, rows_file
from sensegraph.semantics.encoder.model import DIMENSIONS, Encoder, Vectors, encoder_version


class VectorCache:
    """Texts' vectors, kept on disk. The encoder is loaded only when a text is new."""

    def __init__(self, path: Path, encoder: Callable[[], Encoder]) -> None:
        self.path, self.encoder = path, encoder

    @classmethod
    def of_encoder(cls, folder: Path) -> Self:
        """Return the cache of the encoder in `folder`, which no other encoder's vectors enter."""
        path = rows_file("vectors", encoder_version(folder), code_version(__name__))
        return cls(path, cache(lambda: Encoder(folder)))

    def vectors(self, texts: Sequence[str]) -> Vectors:
        """Return a unit vector for each text, as the rows of a matrix."""
        by_length = sorted(texts, key=len)  # the encoder batches texts of one length
        rows = cached_rows(self.path, by_length, self._encoded, "Encoding words and definitions")
        joined = b"".join([rows[text] for text in texts])
        return np.frombuffer(joined, np.float32).reshape(len(texts), DIMENSIONS)

    def _encoded(self, texts: list[str]) -> list[bytes]:
        return [vector.tobytes() for vector in self.encoder().encode(texts)]
