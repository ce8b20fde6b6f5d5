"""Users' text files, which are UTF-8."""

import io
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import BinaryIO

from sensegraph.graph.errors import InputError

MOST_BYTES = 100_000_000
"""Of a file that is read whole."""


def text_lines(file: BinaryIO, name: object, longest: int = -1) -> Iterator[str]:
    """Each line with its ending; a longer one comes in pieces. The file is left open."""
    text = io.TextIOWrapper(file, encoding="utf-8-sig", newline="")
    try:
        while line := text.readline(longest):
            if "\0" in line:
                raise UnicodeError
            yield line
    except UnicodeError as error:
        raise InputError(f"{name} is not UTF-8 text. Save it as UTF-8.") from error
    finally:
        if not file.closed:
            text.detach()


def read_text(source: Path | BinaryIO) -> str:
    """A path of `-` is the standard input."""
    name = getattr(source, "name", "The file")
    try:
        if source == Path("-"):
            name, data = "The input", sys.stdin.buffer.read(MOST_BYTES + 1)
        elif isinstance(source, Path):
            with source.open("rb") as file:
                data = file.read(MOST_BYTES + 1)
        else:
            data = source.read(MOST_BYTES + 1)
    except OSError as error:
        raise InputError(f"Cannot read {source}: {error.strerror}. Check the path.") from error
    if len(data) > MOST_BYTES:
        raise InputError(f"{name} is over {MOST_BYTES // 10**6} MB. Divide it into parts.")
    return "".join(text_lines(io.BytesIO(data), name))


def read_lines(path: Path) -> list[str]:
    """Without their endings."""
    return [line.removesuffix("\n") for line in io.StringIO(read_text(path), newline=None)]
