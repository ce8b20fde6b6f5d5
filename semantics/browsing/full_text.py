"""Every synset's lemmas, definition and examples in SQLite's full-text index, FTS5."""

import sqlite3
from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing, contextmanager
from functools import partial
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from sensegraph.base.array_cache import Arrays, cached_arrays
from sensegraph.base.progress import say
from sensegraph.graph.index.wordnet import WordnetIndex
from sensegraph.graph.text import content_runs

Scores = NDArray[np.float64]
"""A number for each synset, in the order of the index."""

_TABLE = """CREATE VIRTUAL TABLE {} USING fts5(
    text, content='', tokenize="porter unicode61 categories 'L* N* M*'"
)"""


class FullText:
    """The index of one wordnet. It is kept as a cached array, so damage to it is noticed."""

    def __init__(self, index: WordnetIndex, path: Path) -> None:
        self._size = len(index.synset_ids)
        self._database = cached_arrays(path, partial(_build, index))["database"]

    @contextmanager
    def opened(self) -> Iterator[sqlite3.Connection]:
        """Yield a copy in memory, so that threads and forked processes share no connection."""
        with closing(sqlite3.connect(":memory:")) as database:
            database.deserialize(self._database.data)
            yield database

    def scores(self, database: sqlite3.Connection, table: str, words: Iterable[str]) -> Scores:
        """Return each synset's best BM25 score for any of `words`, or 0 if it has none of them.

        `table` is `lemmas`, `definitions` or `examples`.
        """
        scores = np.zeros(self._size)
        for word in words:
            query = f"SELECT rowid, -bm25({table}) FROM {table}(?)"
            found = np.fromiter(database.execute(query, [_quoted(word)]), "i8,f8")
            scores[found["f0"]] = np.maximum(scores[found["f0"]], found["f1"])
        return scores


def sharing_a_stem(candidates: Sequence[str], words: Iterable[str]) -> set[str]:
    """Return those `candidates` in which the index would find one of `words`."""
    with closing(sqlite3.connect(":memory:")) as database:
        _fill(database, "candidates", candidates)
        query = "SELECT rowid FROM candidates(?)"
        rows = (row for word in words for (row,) in database.execute(query, [_quoted(word)]))
        return {candidates[row] for row in rows}


def _build(index: WordnetIndex) -> Arrays:
    say("Indexing the definitions, for this search and all later ones")
    with closing(sqlite3.connect(":memory:")) as database:
        _fill(database, "lemmas", map(" ".join, index.synset_lemmas.tolist()))
        _fill(database, "definitions", index.definitions.tolist())
        _fill(database, "examples", map(" ".join, index.examples.tolist()))
        return {"database": np.frombuffer(database.serialize(), np.uint8)}


def _fill(database: sqlite3.Connection, table: str, texts: Iterable[str]) -> None:
    with database:
        database.execute(_TABLE.format(table))
        rows = ((row, _divided(text)) for row, text in enumerate(texts) if text)
        database.executemany(f"INSERT INTO {table} (rowid, text) VALUES (?, ?)", rows)


def _divided(text: str) -> str:
    """Return `text` with spaces between its words, which SQLite cannot find in Chinese."""
    if text.isascii():
        return text
    return " ".join(word[0] for run in content_runs(text, frozenset()) for word in run)


def _quoted(word: str) -> str:
    """Return `word` as a string of FTS5's query language, in which nothing is an operator."""
    return '"' + _divided(word).replace('"', '""') + '"'
