"""The index's file: writing it, mapping it, and building it again when it is damaged.

    the table's length and checksum | the table of columns, as JSON | each column's arrays

Each column has a checksum of its own, which is compared when the column is first used. So opening
reads only the table, and a look-up only the columns that it needs.
"""

import json
import mmap
import struct
import sys
from collections.abc import Callable, Iterable, Mapping
from contextlib import ExitStack, suppress
from dataclasses import replace
from pathlib import Path
from typing import Any
from zlib import crc32

from sensegraph.base.checksums import is_outside_cause
from sensegraph.base.errors import WriteError
from sensegraph.base.files import locked, replacing
from sensegraph.base.progress import say
from sensegraph.graph.index.columns import Parts
from sensegraph.graph.schema import Manifest

INDEX_FILE = "index-1.bin"
"""Raise the number whenever the same tables would give another file."""

BuiltColumns = Iterable[tuple[str, Mapping[str, Any]]]
"""The name of each column, with its NumPy arrays by name."""

_HEAD = struct.Struct("<II")
_ALIGNMENT = 8


def index_content(manifest: Manifest, columns: BuiltColumns) -> list[bytes]:
    """Return the bytes of an index file, in pieces."""
    pieces, listed, size = [], {}, 0
    for name, arrays in columns:
        start, checksum, parts = size, 0, {}
        for part, array in arrays.items():
            parts[part] = memoryview(array).format, size, size + array.nbytes
            pieces.append(array.tobytes() + bytes(-array.nbytes % _ALIGNMENT))
            checksum, size = crc32(pieces[-1], checksum), size + len(pieces[-1])
        listed[name] = start, size, checksum, parts
    table = json.dumps({"of": _identity(manifest), "size": size, "columns": listed}).encode()
    table += b" " * (-len(table) % _ALIGNMENT)
    return [_HEAD.pack(len(table), crc32(table)), table, *pieces]


def write_index(path: Path, content: list[bytes]) -> None:
    """Write the pieces of `index_content` to a new file."""
    with path.open("wb") as file:
        file.writelines(content)


def keep_index(path: Path, content: list[bytes]) -> None:
    """Put an index in place of the one at `path`, or say why that cannot be done."""
    try:
        with replacing(path) as draft:
            write_index(draft, content)
    except WriteError as error:
        say(f"{error} Until then the index is built again in each run.")


def _identity(manifest: Manifest) -> list[str]:
    return [replace(manifest, origin=None).to_json(), sys.byteorder]


class _IndexBytes:
    """The bytes of an index file. Whatever finds them damaged raises a `ValueError`."""

    def __init__(self, content: memoryview, manifest: Manifest) -> None:
        length, checksum = _HEAD.unpack(bytes(content[: _HEAD.size]).ljust(_HEAD.size))
        text, self._body = content[_HEAD.size :][:length], content[_HEAD.size + length :]
        if crc32(text) != checksum:
            raise ValueError("its table of columns is damaged")
        table = json.loads(bytes(text))
        if (table["of"], table["size"]) != (_identity(manifest), len(self._body)):
            raise ValueError("it ends early, or is the index of another wordnet")
        self._columns = table["columns"]

    def column(self, name: str) -> Parts:
        start, end, checksum, parts = self._columns[name]
        if crc32(self._body[start:end]) != checksum:
            raise ValueError(f"its column {name} is damaged")
        return {part: self._body[a:b].cast(kind) for part, (kind, a, b) in parts.items()}


class IndexFile:
    """An open index file. It holds no lock or descriptor that threads or forks could upset.

    Args:
        build: Returns the file's content, for when it is missing or damaged.
        lock: What to lock so as to be the one process that builds it.
    """

    def __init__(
        self, path: Path, manifest: Manifest, build: Callable[[], list[bytes]], lock: Path
    ) -> None:
        self._path, self._manifest, self._build, self._lock = path, manifest, build, lock
        self._checked: dict[str, Parts] = {}
        try:
            self._bytes = self._mapped()
        except (OSError, ValueError):
            self._bytes = self._rebuilt()

    def column(self, name: str) -> Parts:
        """Return the arrays of a column, which are sound and the same at every call."""
        if name not in self._checked:
            try:
                parts = self._bytes.column(name)
            except ValueError:
                # Things are numbered by their ids, so the columns in use fit the new ones.
                self._bytes = self._rebuilt(name)
                parts = self._bytes.column(name)
            self._checked.setdefault(name, parts)
        return self._checked[name]

    def _mapped(self) -> _IndexBytes:
        with self._path.open("rb") as file:
            content = mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ)
        return _IndexBytes(memoryview(content), self._manifest)

    def _rebuilt(self, damaged_column: str | None = None) -> _IndexBytes:
        with ExitStack() as stack:
            with suppress(WriteError):  # writing will fail too, and say so
                stack.enter_context(locked(self._lock))
            try:
                found = self._mapped()  # another process may have built it while this one waited
                if damaged_column:
                    found.column(damaged_column)
            except (OSError, ValueError) as error:
                if may_be_sound := is_outside_cause(error):
                    say(f"Cannot read the index ({error}), so it is built for this run alone.")
            else:
                return found
            content = self._build()
            if not may_be_sound:
                keep_index(self._path, content)
        return _IndexBytes(memoryview(b"".join(content)), self._manifest)
