"""Which corpora have been built. Listing them reads none, and imports nothing heavy."""

from pathlib import Path

from sensegraph.base.errors import InputError
from sensegraph.base.files import home, plain_name


def corpus_file(name: str) -> Path:
    return home() / "corpora" / f"{plain_name(name, 'a corpus')}.npz"


def names() -> list[str]:
    """Return the names of the built corpora."""
    return sorted(file.stem for file in home().glob("corpora/[!.]*.npz"))


def last_build(name: str) -> int | None:
    """Return a number that changes whenever the corpus is built; None if it never was."""
    file = corpus_file(name)
    return file.stat().st_mtime_ns if file.exists() else None


def refuse_if_built(name: str) -> None:
    """Raise an `InputError` if a corpus has this name."""
    if last_build(name) is not None:
        raise InputError(f"There is a corpus {name!r}. Choose another name, or replace it.")


def remove(name: str) -> None:
    if last_build(name) is None:
        raise InputError(f"No corpus named {name!r} was built.")
    corpus_file(name).unlink()
