"""Synsets as the views show them, and how much lies under each."""

import math
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

from sensegraph.base.display import shown
from sensegraph.graph.index.wordnet import WordnetIndex
from sensegraph.graph.store import Store, cypher_file
from sensegraph.semantics.similarity.results import Query


@shown("id", "lemmas", "definition")
@dataclass(frozen=True, slots=True)
class SynsetRecord:
    """A synset with all its own properties, and the size of its subtree."""

    id: str
    pos: str
    lemmas: list[str]
    definition: str
    examples: list[str]
    offset: str
    lexfile: str
    depth: int | None
    """None outside a taxonomy, as is `ic`."""
    ic: float | None
    below: int
    """How many other synsets have this one as an ancestor."""
    added: str | None = None
    """If the synset is the user's own, the name of the addition that made it."""

    @property
    def label(self) -> str:
        """Its first lemma."""
        return self.lemmas[0].replace("_", " ") if self.lemmas else self.id

    def attributes(self) -> dict[str, Any]:
        """Return the attributes of a NetworkX node, as plain values that any file format takes."""
        values = {name: getattr(self, name) for name in _ATTRIBUTES}
        values["lemmas"] = ", ".join(self.lemmas).replace("_", " ")
        return {name: value for name, value in values.items() if value is not None}


_ATTRIBUTES = ("label", "pos", "definition", "offset", "depth", "ic", "below", "added")


def query(name: str, /, **parameters: object) -> Query:
    """Return the Cypher that is shown beside a view, and that gives the same answer."""
    return Query(cypher_file(f"browsing/{name}"), parameters)


def read_synset(index: WordnetIndex, synset: int) -> SynsetRecord:
    """Return the synset that has this number in the index."""
    return SynsetRecord(
        id=index.synset_ids[synset],
        pos=chr(index.synset_pos[synset]),
        lemmas=index.synset_lemmas[synset],
        definition=index.definitions[synset],
        examples=index.examples[synset],
        offset=index.synset_offsets[synset],
        lexfile=index.lexfiles[synset],
        depth=index.depths[synset] or None,
        ic=None if math.isnan(index.ic[synset]) else index.ic[synset],
        below=index.below[synset],
        added=index.added_by(synset) or None,
    )


class Synsets:
    """Reads the synsets of one store."""

    def __init__(self, store: Store) -> None:
        self.store = store

    def read(self, ids: Iterable[str]) -> dict[str, SynsetRecord]:
        """Return the synsets of those `ids` that exist."""
        index = self.store.current_index()
        rows = {id_: index.synset_ids.find(id_) for id_ in ids if isinstance(id_, str)}
        return {id_: read_synset(index, row) for id_, row in rows.items() if row >= 0}
