"""Synsets as the views show them, and how much lies under each."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from sensegraph.graph.store import Row, Store, cypher_file
from sensegraph.semantics.similarity.results import Query


@dataclass(frozen=True, slots=True)
class Synset:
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
    """How many synsets have it as an ancestor, itself apart."""

    @property
    def label(self) -> str:
        """Its first lemma."""
        return self.lemmas[0].replace("_", " ") if self.lemmas else self.id

    def attributes(self) -> dict[str, Any]:
        """For a NetworkX node: plain values only, so that any file format takes them."""
        values = {name: getattr(self, name) for name in _ATTRIBUTES}
        values["lemmas"] = ", ".join(self.lemmas).replace("_", " ")
        return {name: value for name, value in values.items() if value is not None}


_ATTRIBUTES = ("label", "pos", "definition", "offset", "depth", "ic", "below")


def query(name: str, /, **parameters: object) -> Query:
    return Query(cypher_file(f"browsing/{name}"), parameters)


class Synsets:
    """Reads the synsets of one store."""

    def __init__(self, store: Store) -> None:
        self.store = store

    def run(self, query: Query) -> list[Row]:
        return self.store.run(query.text, **query.parameters)

    def read(self, ids: Iterable[str]) -> dict[str, Synset]:
        """Those of `ids` that exist."""
        found = {}
        for row in self.run(query("synsets", synsets=list(dict.fromkeys(ids)))):
            for name in ("lemmas", "examples"):
                row[name] = row[name] or []
            for name in ("definition", "lexfile"):
                row[name] = row[name] or ""
            found[row["id"]] = Synset(**row, below=self.below.get(row["id"], 0))
        return found

    @cached_property
    def hyponyms(self) -> dict[str, list[str]]:
        """Of every synset that has any, instances included."""
        edges = self.store.columns(cypher_file("taxonomy/is_a"))
        children: dict[str, list[str]] = {}
        for child, parent in sorted(set(zip(edges["child"], edges["parent"], strict=True))):
            children.setdefault(parent, []).append(child)
        return children

    @cached_property
    def below(self) -> dict[str, int]:
        """Subtree sizes. A synset with two ways up to an ancestor counts once."""
        hyponyms = self.hyponyms
        sizes = {}
        for top, children in hyponyms.items():
            seen = set(children)
            layer = seen
            while layer := {c for node in layer for c in hyponyms.get(node, ())} - seen:
                seen |= layer
            sizes[top] = len(seen)
        return sizes
