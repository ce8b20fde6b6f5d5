"""What every download shares: a work folder, deadlines, and unpacking as plain private files."""

import os
import shutil
import zipfile
import zlib
from collections.abc import Callable, Iterator
from concurrent.futures import Future, wait
from contextlib import contextmanager
from pathlib import Path
from threading import Thread
from typing import IO, TypeVar

from sensegraph.graph.errors import DataError
from sensegraph.graph.files import locked

T = TypeVar("T")


class SourceError(DataError):
    """One source did not deliver; another may."""


@contextmanager
def work_folder(parent: Path) -> Iterator[Path]:
    """Be the one process that adds to `parent`. Yields an empty folder to rename results out of."""
    folder = parent / "unfinished"
    try:
        _make_private(parent)
        with locked(folder):
            shutil.rmtree(folder, ignore_errors=True)  # what a killed run left
            folder.mkdir(mode=0o700)
            try:
                yield folder
            finally:
                shutil.rmtree(folder, ignore_errors=True)
    except OSError as error:
        raise DataError(
            f"Cannot write in {parent}: {error.strerror or error}. Make room there, or set "
            "SENSEGRAPH_HOME to a folder that you can write in."
        ) from error


def within(seconds: float, call: Callable[[], T]) -> T:
    """The result of `call`, or TimeoutError. Unlike a socket's time-out, it covers name look-up."""
    result: Future[T] = Future()

    def run() -> None:
        try:
            result.set_result(call())
        except Exception as error:
            result.set_exception(error)

    Thread(target=run, daemon=True).start()
    if not wait([result], seconds).done:
        raise TimeoutError(f"no answer in {seconds:g} s")
    return result.result()


def write_member(source: IO[bytes], folder: Path, name: str) -> None:
    """Copy an archive's member. NLTK refuses files that are linked or that others can write."""
    path = Path(os.path.normpath(folder / name))
    if not path.is_relative_to(os.path.normpath(folder)):
        raise DataError(f"An archive holds {name!r}, which lies outside its folder. Replace it.")
    _make_private(path.parent)
    path.touch(mode=0o600)
    with path.open("wb") as file:
        shutil.copyfileobj(source, file)


def unzip(archive: Path, target: Path, work: Path) -> None:
    """Make `target` from the folder of the same name in one of NLTK's zip files."""
    draft, prefix = work / target.name, f"{target.name}/"
    try:
        with zipfile.ZipFile(archive) as members:
            for name in members.namelist():
                if name.startswith(prefix) and not name.endswith("/"):
                    with members.open(name) as source:
                        write_member(source, draft, name.removeprefix(prefix))
    except (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, PermissionError) as error:
        raise DataError(f"{archive} cannot be read ({error}). Delete or replace it.") from error
    if not draft.is_dir():
        raise DataError(f"{archive} holds no folder {target.name}. Delete or replace it.")
    draft.replace(target)


def _make_private(folder: Path) -> None:
    if not folder.is_dir():
        _make_private(folder.parent)
        folder.mkdir(mode=0o700, exist_ok=True)
