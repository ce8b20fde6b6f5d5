"""The data folder, and writing files whole or not at all."""

import os
import re
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from sensegraph.graph.errors import InputError


def home() -> Path:
    """Where graphs, corpora and caches are kept."""
    if folder := os.environ.get("SENSEGRAPH_HOME"):
        return Path(folder).expanduser().absolute()
    from platformdirs import user_data_path

    return user_data_path("sensegraph")


def plain_name(name: str, what: str) -> str:
    """A user's name for something, as the name of its file: the same on every file system."""
    if not re.fullmatch(r"\w[\w.-]{0,62}", name):
        raise InputError(f"{name!r} cannot name {what}. Use letters, digits, '.', '-' and '_'.")
    return name.lower()


@contextmanager
def replacing(target: Path) -> Iterator[Path]:
    """Yield a path to make a file or a new folder at; it becomes `target` if the block succeeds."""
    from tempfile import TemporaryDirectory

    target.parent.mkdir(parents=True, exist_ok=True)
    with TemporaryDirectory(dir=target.parent, prefix=f".{target.name}.partial-") as scratch:
        draft = Path(scratch, target.name)
        yield draft
        draft.replace(target)


@contextmanager
def locked(target: Path) -> Iterator[None]:
    """Be the one process that builds `target`, and clear away what killed builders left."""
    from glob import escape
    from shutil import rmtree

    from filelock import FileLock

    target.parent.mkdir(parents=True, exist_ok=True)
    with FileLock(target.with_name(f".{target.name}.lock")):
        for leftover in target.parent.glob(f".{escape(target.name)}.partial-*"):
            rmtree(leftover)
        yield
