"""Files that users ask for by name: what may be replaced, and how a name chooses a compression.

A CSV file has no place for a signature, so the data folder keeps an empty file named after the
size and checksum of each output. An output that the user has edited since is the user's own.
"""

import os
import stat
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import IO, Any

from sensegraph.base.checksums import checksum
from sensegraph.base.errors import InputError
from sensegraph.base.files import home, replacing, writing
from sensegraph.base.lazy import lazy_imports

with lazy_imports(globals()):
    import bz2
    import gzip
    import lzma
    import zipfile

    import pyarrow as pa

COMPRESSIONS = (".gz", ".bz2", ".xz", ".zst", ".zip")


def format_suffix(path: Path) -> str:
    """Return the suffix that names a file's format, in lower case: `.csv` for `scores.CSV.gz`."""
    return (path.with_suffix("") if path.suffix.lower() in COMPRESSIONS else path).suffix.lower()


def remember_output(file: Path) -> None:
    """Record that sensegraph wrote this file's content, so that a later output may replace it."""
    with suppress(OSError):
        record = _record(file)
        record.parent.mkdir(parents=True, exist_ok=True)
        record.touch()


def is_earlier_output(file: Path) -> bool:
    """Whether the file holds exactly what sensegraph once wrote, under any name."""
    try:
        # A large file of the user's is not read unless some output had its size.
        return any(home().glob(f"outputs/{file.stat().st_size}-*")) and _record(file).exists()
    except OSError:
        return False


def _record(file: Path) -> Path:
    return home() / "outputs" / f"{file.stat().st_size}-{checksum(file)}"


def starts_with(file: Path, signature: bytes) -> bool:
    """Whether the file begins with these bytes."""
    with file.open("rb") as content:
        return content.read(len(signature)) == signature


def refuse_unless_replaceable(
    path: Path, is_ours: Callable[[Path], bool], ours: str, advice: str = "Choose another name."
) -> None:
    """Raise an `InputError` if writing `path` would destroy something of the user's.

    Args:
        is_ours: Tells whether an existing file is one that this kind of output may replace.
        ours: What such a file is called, such as `a saved classifier`.
    """
    if path.is_dir():
        raise InputError(f"{path} is a folder. Name a file.")
    if not path.is_file():
        return
    status = path.stat()
    if status.st_size and not is_ours(path):
        raise InputError(f"{path} exists and is not {ours}. {advice}")
    if not status.st_mode & stat.S_IWUSR:
        raise InputError(f"{path} is read-only. {advice}")


@contextmanager
def output_file(path: Path, check: Callable[[], None]) -> Iterator[IO[bytes]]:
    """Yield a stream that becomes `path` if the block succeeds, compressed as its name says.

    `check` raises if `path` must not be replaced. It is called before the block and again after
    it, as minutes may have passed. A link is followed, and a device or a pipe is written to.
    """
    check()
    if path.exists() and not path.is_file():
        with writing(path), path.open("wb") as file, _compressing(file, path) as stream:
            yield stream
        return
    with replacing(Path(os.path.realpath(path))) as draft:
        with draft.open("wb") as file, _compressing(file, path) as stream:
            yield stream
        check()
        remember_output(draft)


@contextmanager
def _compressing(file: IO[bytes], path: Path) -> Iterator[IO[bytes]]:
    suffix = path.suffix.lower()
    if suffix not in COMPRESSIONS:
        yield file
    elif suffix == ".zip":
        with (
            zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive,
            archive.open(path.stem, "w", force_zip64=True) as member,
        ):
            yield member
    elif suffix == ".zst":
        with pa.CompressedOutputStream(file, "zstd") as stream:
            yield stream
    else:
        module: Any = {".gz": gzip, ".bz2": bz2, ".xz": lzma}[suffix]
        # At gzip's default level of 9, compressing takes far longer than scoring.
        with module.open(file, "wb", **({"compresslevel": 4} if suffix == ".gz" else {})) as stream:
            yield stream
