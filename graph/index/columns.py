"""The kinds of column in the index. Each reads a file's bytes in place, with no library.

A column of numbers is a plain `memoryview`, which `np.asarray` views without a copy.
"""

from collections.abc import Mapping
from itertools import pairwise
from zlib import crc32

from sensegraph.base.lazy import lazy_imports

with lazy_imports(globals()):
    import pyarrow as pa

Parts = Mapping[str, memoryview]
"""The arrays that one column is made of, by name."""


class Rows:
    """A list of numbers for each row: row `n` is `values[starts[n] : starts[n + 1]]`."""

    def __init__(self, parts: Parts) -> None:
        self.starts, self.values = parts["starts"], parts["values"]

    def __len__(self) -> int:
        return len(self.starts) - 1

    def __getitem__(self, row: int) -> memoryview:
        return self.values[self.starts[row] : self.starts[row + 1]]


class Texts:
    """A text for each row, as UTF-8 in Arrow's layout."""

    def __init__(self, parts: Parts) -> None:
        self._bounds, self._utf8 = parts["bounds"], parts["utf8"]

    def __len__(self) -> int:
        return len(self._bounds) - 1

    def __getitem__(self, row: int) -> str:
        return self._utf8[self._bounds[row] : self._bounds[row + 1]].tobytes().decode()

    def tolist(self, start: int = 0, end: int | None = None) -> list[str]:
        """Return the texts of all rows, or of those from `start` to before `end`."""
        utf8, bounds = bytes(self._utf8), self._bounds[start : None if end is None else end + 1]
        return [utf8[first:last].decode() for first, last in pairwise(bounds)]

    def isascii(self) -> bool:
        """Return whether every text is ASCII."""
        return bytes(self._utf8).isascii()

    def arrow(self) -> "pa.Array":
        """Return the texts as an Arrow array that shares their memory."""
        buffers = pa.py_buffer(self._bounds), pa.py_buffer(self._utf8)
        return pa.StringArray.from_buffers(len(self), *buffers)


class KeyTexts(Texts):
    """Distinct texts, with a hash table that finds the row of each."""

    def __init__(self, parts: Parts) -> None:
        super().__init__(parts)
        self._buckets, self._rows = parts["starts"], parts["values"]
        self._bucket_count = len(self._buckets) - 1

    def find(self, text: str) -> int:
        """Return the row that holds `text`, or -1."""
        key = text.encode("utf-8", "surrogatepass")
        bucket, bounds = crc32(key) % self._bucket_count, self._bounds
        for row in self._rows[self._buckets[bucket] : self._buckets[bucket + 1]]:
            if self._utf8[bounds[row] : bounds[row + 1]] == key:
                return row
        return -1


class TextRows:
    """A list of texts for each row: those of `texts` from `starts[n]` to before `starts[n + 1]`."""

    def __init__(self, parts: Parts) -> None:
        self.starts, self.texts = parts["starts"], Texts(parts)

    def __len__(self) -> int:
        return len(self.starts) - 1

    def __getitem__(self, row: int) -> list[str]:
        bounds, utf8 = self.texts._bounds, self.texts._utf8
        places = range(self.starts[row], self.starts[row + 1])
        return [utf8[bounds[at] : bounds[at + 1]].tobytes().decode() for at in places]

    def tolist(self) -> list[list[str]]:
        """Return the list of every row."""
        texts = self.texts.tolist()
        return [texts[start:end] for start, end in pairwise(self.starts)]
