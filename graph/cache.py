"""Things that are built once and kept on disk: arrays, indexes and trained models."""

from collections.abc import Callable, Mapping
from contextlib import ExitStack, suppress
from pathlib import Path
from typing import Any
from zipfile import ZipFile

import numpy as np
from numpy.typing import NDArray

from sensegraph.graph.errors import WriteError
from sensegraph.graph.files import locked, replacing
from sensegraph.graph.progress import say

Arrays = Mapping[str, NDArray[Any]]

UNREADABLE = (OSError, ValueError)


def cached_arrays(path: Path, build: Callable[[], Arrays]) -> Arrays:
    """The arrays at `path`, which one process builds if they are missing or damaged.

    The name of `path` must change with whatever they are built from, the code included.
    """
    with suppress(*UNREADABLE):
        return read_arrays(path)
    with ExitStack() as stack:
        with suppress(WriteError):  # writing will fail too, and say so
            stack.enter_context(locked(path))
        with suppress(*UNREADABLE):
            return read_arrays(path)  # another process built them while this one waited
        arrays = build()
        try:
            write_arrays(path, arrays)
        except WriteError as error:
            say_not_kept(error)
    return arrays


def say_not_kept(error: WriteError) -> None:
    say(f"{error} Until then it is built again in each run.")


def write_arrays(path: Path, arrays: Arrays) -> None:
    """As NumPy's `.npz`: a zip file, so each array has a checksum."""
    with replacing(path) as draft, ZipFile(draft, "w") as archive:
        archive.comment = b"%d" % len(arrays)  # a zip file's list of members has no checksum
        for name, array in arrays.items():
            with archive.open(f"{name}.npy", "w", force_zip64=True) as member:
                np.save(member, array, allow_pickle=False)


def read_arrays(path: Path) -> Arrays:
    """What was written, or one of `UNREADABLE`. `np.load` can stop short of a checksum."""
    arrays = {}
    try:
        with ZipFile(path) as archive:
            for entry in archive.infolist():
                with archive.open(entry) as member:
                    arrays[entry.filename.removesuffix(".npy")] = np.lib.format.read_array(member)
                    member.read()  # the checksum is compared at the member's end
            if archive.comment not in (b"", b"%d" % len(arrays)):
                raise ValueError("arrays are missing")
    except (*UNREADABLE, MemoryError):
        raise
    except Exception as error:  # by the byte that was hit, nearly any
        raise ValueError(str(error) or "it ends early") from error
    return arrays


def packed(texts: list[str]) -> NDArray[np.uint8]:
    """Texts as one array, without the padding of NumPy's own strings."""
    return np.frombuffer("".join(f"{text}\0" for text in texts).encode(), np.uint8)


def unpacked(array: NDArray[np.uint8]) -> list[str]:
    return array.tobytes().decode().split("\0")[:-1]
