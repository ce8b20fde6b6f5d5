"""Running text to count: users' files and folders, and the corpora that have names."""

import os
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from pathlib import Path
from typing import BinaryIO

from sensegraph.base.errors import InputError
from sensegraph.base.lazy import lazy_imports
from sensegraph.base.progress import counted, first_few, meter, tell
from sensegraph.loaders.corpora import corpus
from sensegraph.loaders.user_files.documents import FORMATS, Document, DocumentReader
from sensegraph.loaders.user_files.text_files import Source, label_of, suffix_of

with lazy_imports(globals()):
    import pandas as pd

NAMED_CORPORA = {"brown": "c[a-r][0-9][0-9]", "reuters": "t*/*"}
"""The pattern of each one's files."""


def read_documents(sources: Sequence[Source]) -> Iterator[tuple[str, Iterable[str]]]:
    """Yield each file's name and its text in pieces, and then tell what was read."""
    reader = DocumentReader()
    files = [(source, file) for source in sources for file in _files(source, reader)]
    with meter("Counting", sum(_size(file) for _, file in files), "B") as advance:
        for source, file in files:
            name = Path(label_of(file)).name
            if isinstance(file, Path) and isinstance(source, str) and source in NAMED_CORPORA:
                yield name, [_CLEANERS[source](file.read_text(encoding="latin-1"))]
                advance(_size(file))
            elif pieces := reader.pieces(Document(file), is_optional=_is_folder(source)):
                yield name, _metered(pieces, _size(file), advance)
    if not all(isinstance(source, str) and source in NAMED_CORPORA for source in sources):
        tell(reader.summary())


def are_texts(sources: Iterable[object]) -> bool:
    """Return whether a caller's sources are the texts themselves, and not the names of files.

    A column holds texts unless its cells are `Path`s. A list does if it has a sentence, and nothing
    that names a file or a corpus or that ends like a document's name.
    """
    if any(isinstance(source, Path) or hasattr(source, "read") for source in sources):
        return False
    if hasattr(sources, "dtype"):
        return True
    texts = [source for source in sources if isinstance(source, str)]
    return any(len(text.split(maxsplit=2)) > 2 for text in texts) and not any(
        text in NAMED_CORPORA or suffix_of(text) in FORMATS or os.path.exists(text)  # noqa: PTH110
        for text in texts
        if text
    )


def column_documents(cells: Iterable[object]) -> Iterator[tuple[str, Iterable[str]]]:
    """Yield each cell as a document that is named after its row, and then tell what was read."""
    column = pd.Series(cells, dtype=object)
    texts = column[column.notna()]
    for label, text in texts.items():
        if not isinstance(text, str | int | float):
            raise InputError(f"Row {label!r} should be a text, not a {type(text).__name__}.")
        yield f"row {label}", [str(text)]
    missing = column.index[column.isna()].tolist()
    left_out = f" Left out, as missing: {first_few(missing)}." if missing else ""
    tell(f"Took {counted(len(texts), 'text')}.{left_out}")


def check_name(name: str, sources: Sequence[Source]) -> None:
    """Refuse a corpus's name that is really its first source, which would otherwise go unread."""
    if name in [Path(label_of(source)).name for source in sources]:
        return
    is_file = bool(suffix_of(name)) and (suffix_of(name) in FORMATS or Path(name).is_file())
    if is_file or (not sources and (name in NAMED_CORPORA or Path(name).exists())):
        raise InputError(
            f"{name} is a text to count, but it stands where the corpus's name belongs. Give a "
            f"name and then the texts, as in `sensegraph corpus build mine {name}`."
        )


def _is_folder(source: Source) -> bool:
    return isinstance(source, str | Path) and Path(source).expanduser().is_dir()


def _size(file: Path | BinaryIO) -> int:
    return file.stat().st_size if isinstance(file, Path) and file.is_file() else 0


def _metered(pieces: Iterable[str], size: int, advance: Callable[[int], object]) -> Iterator[str]:
    """Yield `pieces`, and advance by `size` in all, though a file and its text differ in length."""
    for piece in pieces:
        advance(step := min(len(piece), size))
        size -= step
        yield piece
    advance(size)


def _files(source: Source, reader: DocumentReader) -> Sequence[Path | BinaryIO]:
    if not isinstance(source, str | Path):
        return [source]
    if isinstance(source, str) and source in NAMED_CORPORA:
        return sorted(corpus(source).glob(NAMED_CORPORA[source]))
    path = Path(source).expanduser()
    if not (path.exists() or source == "-"):
        raise InputError(f"{source} is no file or folder, nor one of {', '.join(NAMED_CORPORA)}.")
    return reader.files_in(path, ["", *FORMATS]) if path.is_dir() else [path]


def _untagged(brown: str) -> str:
    """Return a Brown file without its tags, with a blank line only between paragraphs."""
    text = re.sub(r"/[^\s/]+(?=\s)", "", brown)
    return re.sub(r"\n{3,}|(\n\n)", lambda gap: "\n" if gap[1] else "\n\n", text)


_CLEANERS: dict[str, Callable[[str], str]] = {
    "brown": _untagged,
    "reuters": lambda story: story.replace("&lt;", "<").replace("\n      ", "\n\n"),
}
