"""Compiling with Numba, through a cache that may be damaged, full or read-only.

Numba's own files have no checksum, though they hold machine code, and it fails if it cannot write
them. These are kept in the same place: beside the source, or else in the user's cache folder.
"""

import hashlib
import pickle
import sys
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any, TypeVar, cast

import numba
import numpy as np
from numba.core.caching import FunctionCache
from numba.core.serialize import dumps

from sensegraph.base.array_cache import UNREADABLE, read_arrays, write_arrays
from sensegraph.base.errors import WriteError
from sensegraph.graph.code_version import code_version

F = TypeVar("F", bound=Callable[..., Any])


def compiled(function: F) -> F:
    dispatcher = numba.njit(nogil=True)(function)
    with suppress(RuntimeError):  # Numba finds no folder to write in
        cache = FunctionCache(function)
        source = cache._impl.locator.get_source_stamp(), code_version(function.__module__)
        version = repr((numba.__version__, source))
        cache._cache_file = _CheckedFiles(Path(cache.cache_path), function.__name__, version)
        dispatcher._cache = cache
    return cast(F, dispatcher)


class _CheckedFiles:
    """In place of Numba's `IndexDataCacheFile`. A key is a signature, a processor and bytecode."""

    def __init__(self, folder: Path, name: str, version: str) -> None:
        self._folder, self._name, self._version = folder, name, version.encode()

    def load(self, key: object) -> object:
        with suppress(*UNREADABLE):
            arrays = read_arrays(self._path(key))
            if arrays["version"].tobytes() == self._version:
                return pickle.loads(arrays["code"].tobytes())
        return None

    def save(self, key: object, code: object) -> None:
        parts = {"version": self._version, "code": dumps(code)}
        with suppress(WriteError):
            write_arrays(self._path(key), {k: np.frombuffer(v, np.uint8) for k, v in parts.items()})

    def _path(self, key: object) -> Path:
        digest = hashlib.sha256(repr((key, sys.implementation.cache_tag)).encode()).hexdigest()
        return self._folder / f"{self._name}-{digest[:16]}.npz"
