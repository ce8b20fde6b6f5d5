"""The encoder's vectors for corpus sentences and glosses, made when first needed and then kept."""

import hashlib
import sqlite3
import zlib
from collections.abc import Sequence
from contextlib import closing, nullcontext
from pathlib import Path
from typing import NamedTuple

import numpy as np

from sensegraph.graph.errors import DataError
from sensegraph.graph.files import locked
from sensegraph.graph.progress import meter
from sensegraph.semantics.encoder import DIMENSIONS, Encoder, Vectors, unit

_BATCH = 256
_QUOTES = {"``": '"', "''": '"'}


class Excerpt(NamedTuple):
    """Words, and which of them have their vectors kept."""

    words: tuple[str, ...]
    places: tuple[int, ...] = ()


def embed(encoder: Encoder, sentences: Sequence[Sequence[str]]) -> list[Vectors]:
    """`Encoder.in_context`, with the Treebank's quotation marks as people write them."""
    return encoder.in_context([[_QUOTES.get(word, word) for word in words] for words in sentences])


class Embeddings:
    """A cache that grows an excerpt at a time, which is why it is a database and not an array.

    Rows are keyed by their text, so every lexicon and every process shares it.
    """

    def __init__(self, encoder: Encoder, path: Path) -> None:
        self._encoder = encoder
        self._path = path

    def of(self, excerpts: Sequence[Excerpt]) -> list[Vectors]:
        """For each excerpt, the vector at each of its places and then that of the whole."""
        keys = [hashlib.blake2b(repr(tuple(e)).encode(), digest_size=12).digest() for e in excerpts]
        wanted = dict(zip(keys, excerpts, strict=True))
        try:
            found = self._rows(wanted)
        except sqlite3.OperationalError as error:
            raise DataError(
                f"Cannot use {self._path}: {error}. Make room there, or delete it."
            ) from error
        except sqlite3.DatabaseError:  # it is damaged
            self._path.unlink(missing_ok=True)
            found = self._rows(wanted)
        vectors = {
            key: unit(np.frombuffer(row, np.int8).reshape(-1, DIMENSIONS).astype(np.float32))
            for key, row in found.items()
        }
        return [vectors[key] for key in keys]

    def _rows(self, wanted: dict[bytes, Excerpt]) -> dict[bytes, bytes]:
        self._path.parent.mkdir(parents=True, exist_ok=True)
        with closing(sqlite3.connect(self._path, timeout=600)) as database:
            database.execute("CREATE TABLE IF NOT EXISTS excerpt (key PRIMARY KEY, crc, vectors)")
            found = {}
            with database:
                database.execute("BEGIN")
                for key in wanted:
                    query = "SELECT crc, vectors FROM excerpt WHERE key = ?"
                    for crc, row in database.execute(query, [key]):
                        if isinstance(row, bytes) and zlib.crc32(row) == crc:
                            found[key] = row
            missing = sorted(wanted.keys() - found, key=lambda key: (len(wanted[key].words), key))
            bar = meter("Encoding examples of new words (done once)", len(missing), " texts")
            with bar if len(missing) > _BATCH else nullcontext(int) as advance:
                for first in range(0, len(missing), _BATCH):
                    batch = missing[first : first + _BATCH]
                    made = dict(zip(batch, self._encoded([wanted[k] for k in batch]), strict=True))
                    with locked(self._path), database:
                        database.executemany(
                            "INSERT OR REPLACE INTO excerpt VALUES (?, ?, ?)",
                            [(key, zlib.crc32(row), row) for key, row in made.items()],
                        )
                    found |= made
                    advance(len(batch))
        return found

    def _encoded(self, excerpts: list[Excerpt]) -> list[bytes]:
        """A byte for each number: only directions matter, and these move by under a degree."""
        rows = []
        embedded = embed(self._encoder, [excerpt.words for excerpt in excerpts])
        for excerpt, vectors in zip(excerpts, embedded, strict=True):
            kept = vectors[[*excerpt.places, -1]]
            largest = np.maximum(np.abs(kept).max(axis=1, keepdims=True), 1e-12)
            rows.append(np.rint(kept / largest * 127).astype(np.int8).tobytes())
        return rows
