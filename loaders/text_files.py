"""Users' text files, which are UTF-8."""

import io
import sys
from collections.abc import Iterator, Sequence
from contextlib import nullcontext
from pathlib import Path
from typing import BinaryIO

from sensegraph.graph.errors import InputError
from sensegraph.graph.progress import say

MOST_BYTES = 100_000_000
"""Of a file that is read whole."""


def text_lines(file: BinaryIO, name: object, longest: int) -> Iterator[str]:
    """Each line with its ending; a longer one comes in pieces. The file is left open."""
    text = io.TextIOWrapper(file, encoding="utf-8-sig", newline="")
    try:
        while line := text.readline(longest):
            if "\0" in line:
                raise InputError(f"{name} is not UTF-8 text: it holds a NUL. Save it as UTF-8.")
            yield line
    except UnicodeError as error:
        raise InputError(f"{name} is not UTF-8 text. Save it as UTF-8.") from error
    finally:
        if not file.closed:
            text.detach()


def read_text(source: Path | BinaryIO) -> str:
    """A path of `-` is the standard input."""
    return "".join(_lines(source, MOST_BYTES))


def read_lines(path: Path, most_bytes: int = MOST_BYTES) -> Iterator[str]:
    """Without their endings."""
    return (line.rstrip("\r\n") for line in _lines(path, most_bytes))


def _lines(source: Path | BinaryIO, most: int) -> Iterator[str]:
    if source == Path("-"):
        source = sys.stdin.buffer
    name = source if isinstance(source, Path) else getattr(source, "name", "The file")
    too_large = InputError(f"{name} is over {most // 10**6:,} MB, which is the limit.")
    try:
        if isinstance(source, Path) and source.stat().st_size > most:
            raise too_large
        with source.open("rb") if isinstance(source, Path) else nullcontext(source) as file:
            read = 0  # a pipe does not tell its size
            for line in text_lines(file, name, most + 1):
                if (read := read + len(line)) > most:
                    raise too_large
                yield line
    except OSError as error:
        raise InputError(f"Cannot read {name}: {error.strerror}. Check the path.") from error


def text_files_in(folder: Path, suffixes: Sequence[str]) -> list[Path]:
    """At any depth, and none that is hidden. It is said if there are others."""
    files = [
        file
        for file in sorted(folder.rglob("*"))
        if file.is_file() and not any(part[0] == "." for part in file.relative_to(folder).parts)
    ]
    texts = [file for file in files if file.suffix.lower() in suffixes]
    kinds = ", ".join(filter(None, suffixes))
    if not texts:
        raise InputError(f"{folder} holds no text files ({kinds}).")
    if others := [file for file in files if file.suffix.lower() not in suffixes]:
        say(
            f"Of {folder}, only {kinds} is read: {len(others):,} left out, such as {others[0].name}"
        )
    return texts
