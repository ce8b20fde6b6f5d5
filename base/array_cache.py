"""Things that are built once and kept on disk: arrays, indexes and trained models."""

from collections.abc import Callable, Mapping
from contextlib import ExitStack, suppress
from functools import partial
from pathlib import Path
from typing import Any
from zipfile import ZipFile

import numpy as np
from numpy.typing import NDArray

from sensegraph.base.checksums import is_outside_cause
from sensegraph.base.code_version import code_version
from sensegraph.base.errors import WriteError
from sensegraph.base.files import locked, replacing
from sensegraph.base.progress import say

Arrays = Mapping[str, NDArray[Any]]

UNREADABLE = (OSError, ValueError)
_ORIGIN = "made-from"


def cached_arrays(path: Path, build: Callable[[], Arrays], *made_from: str) -> Arrays:
    """Return the arrays at `path`. One process builds them if they are missing, damaged or stale.

    They are stale once the code changes in the module of `build`, or in any that it imports.
    Whatever else they are built from must be in `path` or in `made_from`.
    """
    module = (build.func if isinstance(build, partial) else build).__module__
    origin = packed([code_version(module), *made_from])

    def read() -> Arrays:
        arrays = dict(read_arrays(path))
        if not np.array_equal(arrays.pop(_ORIGIN, ()), origin):
            raise ValueError("they were made from something else")
        return arrays

    with suppress(*UNREADABLE):
        return read()
    with ExitStack() as stack:
        with suppress(WriteError):  # writing will fail too, and say so
            stack.enter_context(locked(path))
        try:
            return read()  # another process built them while this one waited
        except UNREADABLE as error:
            may_be_sound = is_outside_cause(error)
            if may_be_sound:
                say(f"Cannot read a cache ({error}), so it is built again for this run alone.")
        arrays = build()
        try:
            if not may_be_sound:
                write_arrays(path, {**arrays, _ORIGIN: origin})
        except WriteError as error:
            say_not_kept(error)
    return arrays


def say_not_kept(error: WriteError) -> None:
    """Tell the user that a cache could not be written."""
    say(f"{error} Until then it is built again in each run.")


def write_arrays(path: Path, arrays: Arrays) -> None:
    """Write the arrays as NumPy's `.npz`, which is a zip file, so each has a checksum."""
    with replacing(path) as draft, ZipFile(draft, "w") as archive:
        archive.comment = b"%d" % len(arrays)  # a zip file's list of members has no checksum
        for name, array in arrays.items():
            with archive.open(f"{name}.npy", "w", force_zip64=True) as member:
                np.save(member, array, allow_pickle=False)


def read_arrays(path: Path) -> Arrays:
    """Return the arrays at `path`, or raise one of `UNREADABLE`. `np.load` may skip a checksum."""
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
    """Return the texts as one array of bytes, without the padding of NumPy's own strings."""
    return np.frombuffer("".join(f"{text}\0" for text in texts).encode(), np.uint8)


def unpacked(array: NDArray[np.uint8]) -> list[str]:
    """Return the texts that `packed` was given."""
    return array.tobytes().decode().split("\0")[:-1]
