"""Handing a corpus's files to NLTK's readers.

NLTK reads only from the folders in `nltk.data.path`, and refuses a file that is linked or that
another account owns or can write. A conda install and a shared `NLTK_DATA` fail those checks, so of
such files NLTK is given private copies. The user's files are never changed.
"""

import os
import shutil
import stat
import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from xml.etree.ElementTree import Element

from sensegraph.base.errors import DataError
from sensegraph.base.lazy import lazy_imports

with lazy_imports(globals()):
    import nltk

REPLACE = "Replace it, or unset NLTK_DATA to use a fetched copy."
"""The next step for a damaged corpus. A fetched one mends itself, so this one is the user's."""


@contextmanager
def reading(path: Path) -> Iterator[None]:
    """Turn whatever is raised over a missing or damaged file into an error that names `path`."""
    try:
        yield
    # NLTK's readers assert, or trip over a missing part. XML's errors are syntax errors.
    except (OSError, ValueError, LookupError, SyntaxError, AssertionError, AttributeError) as error:
        cause = str(error) or "it is malformed"
        raise DataError(f"Cannot read {path}: {cause}. {REPLACE}") from error


@contextmanager
def private_files(folder: Path, pattern: str) -> Iterator[tuple[str, list[str]]]:
    """Yield the `root` and `fileids` for an NLTK reader of the files that match `pattern`."""
    names = sorted(file.name for file in folder.glob(pattern))
    if not names:
        raise DataError(f"{folder} holds no file {pattern}. {REPLACE}")
    with ExitStack() as stack:
        root = str(folder.resolve())
        try:
            if not all(_is_private((folder / name).lstat()) for name in names):
                root = stack.enter_context(TemporaryDirectory())
                for name in names:
                    Path(root, name).touch(mode=0o600)
                    shutil.copyfile(folder / name, Path(root, name))
        except OSError as error:
            raise DataError(
                f"Cannot copy {folder} to the temporary folder: {error}. Check that it can be "
                "read, and that TMPDIR has room."
            ) from error
        nltk.data.path.append(root)
        stack.callback(nltk.data.path.remove, root)
        yield root, names


def _is_private(status: os.stat_result) -> bool:
    """Return whether a file has one name, and only this account can write to it."""
    is_own = sys.platform == "win32" or (
        status.st_uid == os.geteuid() and not status.st_mode & (stat.S_IWGRP | stat.S_IWOTH)
    )
    return is_own and stat.S_ISREG(status.st_mode) and status.st_nlink == 1


def text_of(element: Element) -> str:
    """Return all the text inside an XML element, on one line."""
    return " ".join("".join(element.itertext()).split())
