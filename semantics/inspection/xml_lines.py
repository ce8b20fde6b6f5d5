"""Writing XML line by line, since a library's writer would hold the whole document in memory."""

import re
from collections.abc import Iterable
from typing import IO
from xml.sax.saxutils import escape, quoteattr

from sensegraph.base.errors import DataError

_NOT_XML = re.compile("[\0-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")
_SPECIAL = re.compile('[&<>"\n\r\t]')


def checked(text: str) -> str:
    """Return `text`, or raise a `DataError` if it has a character that XML cannot hold."""
    if found := _NOT_XML.search(text):
        raise DataError(
            f"XML cannot hold the character {found[0]!r} of {text[:60]!r}. Export Parquet."
        )
    return text


def write_lines(lines: Iterable[str], stream: IO[bytes]) -> None:
    stream.writelines(f"{checked(line)}\n".encode() for line in lines)


def attributes(**values: str | None) -> str:
    """Return the attributes that are not None, each after a space. `dc_x` is written `dc:x`."""
    return "".join(
        [
            f" {name.replace('_', ':')}="
            + (quoteattr(value) if _SPECIAL.search(value) else f'"{value}"')
            for name, value in values.items()
            if value is not None
        ]
    )


def text_element(name: str, text: str) -> str:
    return f"<{name}>{escape(text)}</{name}>"
