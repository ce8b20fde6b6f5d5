"""The statements that keep the graph on a server, and the node that says what was loaded."""

import json
import re
from collections.abc import Iterable, Mapping
from contextlib import suppress
from typing import NamedTuple, Self

import neo4j

from sensegraph.base.errors import StoreError
from sensegraph.graph.store import cypher_file

_FIRST_PROPERTIES = {
    "Synset": "id offset pos lemmas definition examples lexfile depth ic phrases ili source_pos",
    "Sense": "id lemma number count frames pronunciations",
    "Word": "id",
}
"""What these labels can have in a graph whose marker lists its properties without their labels."""


def statement(name: str, /, **names: str) -> str:
    """Return one of `cypher/neo4j/`. Labels and types cannot be parameters, so they are put in.

    A statement that writes a synset also writes its seal: a copy of the properties that measures
    read, by which an edit to them is noticed.
    """
    for text in names.values():
        if not re.fullmatch(r"\w+", text):
            raise StoreError(f"{text!r} cannot be a label or a relationship type.")
    sealed = cypher_file("neo4j/seal")
    seal = f"SET node._sensegraph_seal = {sealed}" if names.get("label") == "Synset" else ""
    quoted = {key: text if key == "name" else f"`{text}`" for key, text in names.items()}
    return cypher_file(f"neo4j/{name}") % {"sealed": sealed, "seal": seal, **quoted}


class LoadMarker(NamedTuple):
    """What the server records of the last load."""

    manifest: str | None
    """None while a load is unfinished."""
    load: int
    properties: dict[str, list[str]]
    """Each label that is ours, with those of its properties that are."""

    @property
    def fingerprint(self) -> str | None:
        """That of the graph, or None if the manifest is absent or damaged."""
        with suppress(ValueError, LookupError, TypeError):
            return str(json.loads(self.manifest or "")["fingerprint"])
        return None

    @classmethod
    def read(cls, session: neo4j.Session) -> Self | None:
        """Return the marker, or None if nothing was ever loaded."""
        if (row := session.run(cypher_file("neo4j/marker")).single()) is None:
            return None
        listed = [name.rpartition(":") for name in row["properties"]]
        properties = {}
        for label in row["labels"]:
            possible = _FIRST_PROPERTIES.get(label, "").split()
            properties[label] = [
                name
                for owner, _, name in listed
                if owner == label or (not owner and (name in possible or not possible))
            ]
        return cls(row["manifest"], row["load"], properties)


def listed_properties(*sources: Mapping[str, Iterable[str]]) -> dict[str, list[str]]:
    """Return the `labels` and `properties` of all the sources, as a marker stores them."""
    names = [f"{label}:{name}" for its in sources for label in its for name in its[label]]
    labels = [label for its in sources for label in its]
    return {"labels": [*dict.fromkeys(labels)], "properties": [*dict.fromkeys(names)]}
