"""A cache that grows a row at a time, in SQLite. Processes and threads may share its file."""

import hashlib
import os
import sqlite3
import zlib
from collections.abc import Callable, Hashable, Iterable, Sequence
from contextlib import closing, nullcontext, suppress
from pathlib import Path
from typing import TypeVar

from sensegraph.base.array_cache import say_not_kept
from sensegraph.base.errors import WriteError
from sensegraph.base.files import cannot_write, home, locked
from sensegraph.base.progress import meter

K = TypeVar("K", bound=Hashable)

BATCH = 256
_BUSY_SECONDS = 60
_FAULTS = (sqlite3.Error, UnicodeDecodeError)  # SQLite's message may quote damaged bytes
_NOT_DAMAGE = ("BUSY", "CANTOPEN", "FULL", "IOERR", "LOCKED", "NOLFS", "PERM", "PROTOCOL")


def rows_file(name: str, *made_from: str) -> Path:
    """Return the path of the cache made from these inputs. Its first write deletes older ones."""
    key = hashlib.sha256("\0".join(made_from).encode()).hexdigest()[:16]
    return home() / "cache" / f"{name}-{key}.sqlite"


def cached_rows(
    path: Path, keys: Iterable[K], build: Callable[[list[K]], Iterable[bytes]], message: str
) -> dict[K, bytes]:
    """Return each key's row. Missing or damaged rows are built, in batches and in order.

    A key is known by its `repr`. Each batch is kept, so a run that is killed loses only the last.
    """
    ids = {key: hashlib.blake2b(repr(key).encode(), digest_size=12).digest() for key in keys}
    try:
        stored, damaged = _read(path, list(ids.values())), False
    except _FAULTS as error:
        stored, damaged = {}, _is_damage(error, path)
    rows = {key: stored[id_] for key, id_ in ids.items() if id_ in stored}
    missing = [key for key in ids if key not in rows]
    keeping = True
    with meter(message, len(missing)) if len(missing) > BATCH else nullcontext(int) as advance:
        for first in range(0, len(missing), BATCH):
            batch = missing[first : first + BATCH]
            rows.update(zip(batch, build(batch), strict=True))
            try:
                if keeping:
                    _keep(path, {ids[key]: rows[key] for key in batch}, afresh=damaged)
            except WriteError as error:
                say_not_kept(error)
                keeping = False
            damaged = False
            advance(len(batch))
    return rows


def _connect(path: Path) -> closing[sqlite3.Connection]:
    return closing(sqlite3.connect(path, timeout=_BUSY_SECONDS))


def _read(path: Path, ids: Sequence[bytes]) -> dict[bytes, bytes]:
    rows: dict[bytes, bytes] = {}
    with _connect(path) as database:
        if not database.execute("SELECT 1 FROM sqlite_master WHERE name = 'row'").fetchall():
            return rows
        for first in range(0, len(ids), BATCH):
            batch = ids[first : first + BATCH]
            query = f"SELECT id, crc, value FROM row WHERE id IN ({','.join('?' * len(batch))})"
            for id_, crc, value in database.execute(query, batch):
                if type(id_) is type(value) is bytes and zlib.crc32(id_ + value) == crc:
                    rows[id_] = value
    return rows


def _keep(path: Path, rows: dict[bytes, bytes], *, afresh: bool) -> None:
    try:
        with locked(path):
            if not (path.exists() and path.stat().st_size):  # reading makes an empty file
                for outdated in path.parent.glob(f"{path.name.rpartition('-')[0]}-*.sqlite"):
                    with suppress(OSError):  # Windows keeps files that are in use
                        outdated.unlink()
            if afresh:
                path.unlink(missing_ok=True)
            with _connect(path) as database, database:
                database.execute("CREATE TABLE IF NOT EXISTS row (id PRIMARY KEY, crc, value)")
                database.executemany(
                    "INSERT OR REPLACE INTO row VALUES (?, ?, ?)",
                    [(id_, zlib.crc32(id_ + value), value) for id_, value in rows.items()],
                )
            if _read(path, list(rows)) != rows:  # SQLite does not check its index
                raise sqlite3.DatabaseError("rows that were written cannot be found")
    except (*_FAULTS, OSError) as error:
        if afresh or not _is_damage(error, path):
            raise cannot_write(path, error) from error
        _keep(path, rows, afresh=True)


def _is_damage(error: Exception, path: Path) -> bool:
    """Whether the error means that the file is damaged, rather than busy or out of reach."""
    name = getattr(error, "sqlite_errorname", "").removeprefix("SQLITE_")
    if name.startswith("READONLY"):  # a damaged header gives this too
        return name == "READONLY" and os.access(path, os.W_OK)
    return not (isinstance(error, OSError) or name.startswith(_NOT_DAMAGE))
