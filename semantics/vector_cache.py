"""The encoder's vectors, computed as they are needed and kept in SQLite."""

import sqlite3
import zlib
from collections.abc import Callable, Sequence
from contextlib import closing
from pathlib import Path

import numpy as np

from sensegraph.graph.progress import meter
from sensegraph.semantics.encoder import DIMENSIONS, Encoder, Vectors

_BATCH = 500


class VectorCache:
    """`encoder` is called only when a text is new. Processes and threads may share the file."""

    def __init__(self, path: Path, encoder: Callable[[], Encoder]) -> None:
        self._path, self._encoder = path, encoder

    def vectors(self, texts: Sequence[str]) -> Vectors:
        try:
            found = self._fetch(list(dict.fromkeys(texts)))
        except sqlite3.OperationalError as error:
            raise OSError(f"Cannot use {self._path}: {error}") from error
        except sqlite3.DatabaseError:  # the file is damaged
            self._path.unlink()
            found = self._fetch(list(dict.fromkeys(texts)))
        joined = b"".join([found[text] for text in texts])
        return np.frombuffer(joined, np.float32).reshape(len(texts), DIMENSIONS)

    def _fetch(self, texts: list[str]) -> dict[str, bytes]:
        self._path.parent.mkdir(parents=True, exist_ok=True)
        with closing(sqlite3.connect(self._path, timeout=60)) as database:
            database.execute("CREATE TABLE IF NOT EXISTS vectors (text PRIMARY KEY, crc, vector)")
            found = {
                text: vector
                for wanted in texts
                for text, crc, vector in database.execute(
                    "SELECT * FROM vectors WHERE text = ?", [wanted]
                )
                if zlib.crc32(vector) == crc
            }
            new = sorted((text for text in texts if text not in found), key=len)
            if len(new) <= _BATCH:
                return found | self._add(database, new)
            with meter("Encoding words and definitions", len(new)) as advance:
                for start in range(0, len(new), _BATCH):
                    found |= (added := self._add(database, new[start : start + _BATCH]))
                    advance(len(added))
        return found

    def _add(self, database: sqlite3.Connection, texts: list[str]) -> dict[str, bytes]:
        if not texts:
            return {}
        added = {t: v.tobytes() for t, v in zip(texts, self._encoder().encode(texts), strict=True)}
        with database:
            rows = [(text, zlib.crc32(vector), vector) for text, vector in added.items()]
            database.executemany("INSERT OR REPLACE INTO vectors VALUES (?, ?, ?)", rows)
        return added
