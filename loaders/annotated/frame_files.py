"""What PropBank's and VerbNet's folders have in common: an XML file for each entry."""

from collections.abc import Iterator
from pathlib import Path
from xml.etree.ElementTree import Element, ParseError, parse

from sensegraph.base.errors import DataError

REPLACE = "Replace it, or unset NLTK_DATA to use a fetched copy."
"""A fetched corpus mends itself, so a damaged one is the user's own."""


def entries(folder: Path) -> Iterator[Element]:
    paths = sorted(folder.glob("*.xml"))
    if not paths:
        raise DataError(f"{folder} holds no frame files. {REPLACE}")
    for path in paths:
        try:
            yield parse(path).getroot()
        except (OSError, ParseError) as error:
            raise DataError(f"Cannot read {path}: {error}. {REPLACE}") from error


def text_of(element: Element) -> str:
    return " ".join("".join(element.itertext()).split())
