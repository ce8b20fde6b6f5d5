"""Users' text files, which are UTF-8."""

import io
from collections.abc import Iterator
from typing import BinaryIO

from sensegraph.graph.errors import InputError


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
