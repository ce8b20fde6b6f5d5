"""Things that are built once and kept on disk: arrays, indexes and trained models."""

from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any
from zipfile import BadZipFile

import numpy as np
from numpy.typing import NDArray

from sensegraph.graph.files import locked, replacing

Arrays = Mapping[str, NDArray[Any]]

UNREADABLE = (OSError, ValueError, EOFError, KeyError, NotImplementedError, BadZipFile)


def cached_arrays(path: Path, build: Callable[[], Arrays]) -> Arrays:
    """The arrays at `path`, which one process builds if they are missing or damaged.

    The name of `path` must change with whatever they are built from, the code included.
    """
    try:
        return read_arrays(path)
    except UNREADABLE:
        pass
    with locked(path):
        try:
            return read_arrays(path)  # another process built them while this one waited
        except UNREADABLE:
            arrays = build()
        write_arrays(path, arrays)
    return arrays


def write_arrays(path: Path, arrays: Arrays) -> None:
    with replacing(path) as draft, draft.open("wb") as file:
        np.savez(file, allow_pickle=False, **arrays)


def read_arrays(path: Path) -> Arrays:
    with np.load(path, allow_pickle=False) as archive:  # a zip file, so each array has a checksum
        return dict(archive)


def packed(texts: list[str]) -> NDArray[np.uint8]:
    """Texts as one array, without the padding of NumPy's own strings."""
    return np.frombuffer("".join(f"{text}\0" for text in texts).encode(), np.uint8)


def unpacked(array: NDArray[np.uint8]) -> list[str]:
    return array.tobytes().decode().split("\0")[:-1]
