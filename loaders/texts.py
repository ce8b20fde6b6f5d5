"""Running text to count: users' files and folders, and the corpora that have names."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from pathlib import Path
from typing import BinaryIO

from sensegraph.graph.errors import InputError
from sensegraph.graph.progress import meter
from sensegraph.loaders.corpora import corpus
from sensegraph.loaders.text_files import text_files_in, text_lines

TextSource = str | Path | BinaryIO
NAMED_CORPORA = ("brown", "reuters")
TEXT_SUFFIXES = ("", ".txt", ".text", ".md")
"""Of the files that are read from a folder."""

_PIECE = 1 << 18


def read_documents(sources: Sequence[TextSource]) -> Iterator[tuple[str, Iterable[str]]]:
    """Each file's name, and its text in pieces."""
    files = [found for source in sources for found in _files(source)]
    sizes = [file.stat().st_size if isinstance(file, Path) else 0 for file, _ in files]
    with meter("Counting", sum(sizes), "B") as advance:
        for file, named in files:
            name = Path(getattr(file, "name", "upload")).name
            if not isinstance(file, Path):
                yield name, text_lines(file, name, _PIECE)
            elif named:
                yield name, [_CLEANERS[named](file.read_text(encoding="latin-1"))]
                advance(file.stat().st_size)
            else:
                yield name, _pieces(file, advance)


def _pieces(path: Path, advance: Callable[[int], object]) -> Iterator[str]:
    with path.open("rb") as file:
        for line in text_lines(file, path, _PIECE):
            advance(len(line))
            yield line


def _files(source: TextSource) -> list[tuple[Path | BinaryIO, str | None]]:
    if not isinstance(source, str | Path):
        return [(source, None)]
    if source == "brown":
        return [(file, "brown") for file in sorted(corpus("brown").glob("c[a-r][0-9][0-9]"))]
    if source == "reuters":
        return [(file, "reuters") for file in sorted(corpus("reuters").glob("t*/*"))]
    path = Path(source).expanduser()
    if not path.exists():
        raise InputError(f"{source} is no file or folder, nor one of {', '.join(NAMED_CORPORA)}.")
    files = text_files_in(path, TEXT_SUFFIXES) if path.is_dir() else [path]
    return [(file, None) for file in files]


def _untagged(brown: str) -> str:
    """Brown has a tag after each word, and one blank line after a sentence but more after a
    paragraph."""
    text = re.sub(r"/[^\s/]+(?=\s)", "", brown)
    return re.sub(r"\n{3,}|(\n\n)", lambda gap: "\n" if gap[1] else "\n\n", text)


_CLEANERS: dict[str, Callable[[str], str]] = {
    "brown": _untagged,
    "reuters": lambda story: story.replace("&lt;", "<").replace("\n      ", "\n\n"),
}
