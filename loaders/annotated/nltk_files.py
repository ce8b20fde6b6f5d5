"""Handing a corpus's files to NLTK's readers.

NLTK reads only from the folders in `nltk.data.path`, and refuses a file that is linked or that
another account owns or can write. A conda install, a shared `NLTK_DATA` and a symlinked data folder
all fail those checks, so NLTK is given private copies. The user's files are never changed.
"""

import shutil
from collections.abc import Iterator
from contextlib import contextmanager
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
def private_copies(folder: Path, pattern: str) -> Iterator[tuple[str, list[str]]]:
    """Yield the `root` and `fileids` for an NLTK reader of the files that match `pattern`."""
    names = sorted(file.name for file in folder.glob(pattern))
    if not names:
        raise DataError(f"{folder} holds no file {pattern}. {REPLACE}")
    try:
        with TemporaryDirectory() as root:
            for name in names:
                Path(root, name).touch(mode=0o600)
                shutil.copyfile(folder / name, Path(root, name))
            nltk.data.path.append(root)
            try:
                yield root, names
            finally:
                nltk.data.path.remove(root)
    except OSError as error:
        raise DataError(
            f"Cannot copy {folder} to the temporary folder: {error}. Check that it can be read, "
            "and that TMPDIR has room."
        ) from error


def text_of(element: Element) -> str:
    """Return all the text inside an XML element, on one line."""
    return " ".join("".join(element.itertext()).split())
