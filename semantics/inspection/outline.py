"""A whole wordnet's synsets, words and taxonomy, read from its store once."""

from functools import cached_property
from typing import NamedTuple

import networkx as nx

from sensegraph.graph.store import Store, cypher_file


class Concept(NamedTuple):
    id: str
    pos: str
    offset: str
    lemmas: list[str]
    definition: str
    ili: str | None
    depth: int | None


class Outline:
    def __init__(self, store: Store) -> None:
        self.store = store

    @cached_property
    def synsets(self) -> dict[str, Concept]:
        """In the order of their ids, which is the same on both stores."""
        found = self.store.columns(cypher_file("inspection/synsets"))
        rows = map(Concept, *(found[name] for name in Concept._fields))
        return {row.id: row for row in sorted(rows, key=lambda row: row.id)}

    @cached_property
    def senses(self) -> list[tuple[str, str, str]]:
        """Word, key and synset."""
        found = self.store.columns(cypher_file("inspection/senses"))
        return list(zip(found["word"], found["key"], found["synset"], strict=True))

    @cached_property
    def is_a(self) -> list[tuple[str, str]]:
        """Child and parent; twice if the child is both a kind and an instance of the parent."""
        found = self.store.columns(cypher_file("taxonomy/is_a"))
        return sorted(zip(found["child"], found["parent"], strict=True))

    @cached_property
    def upward(self) -> "nx.DiGraph[str]":
        """Every synset, with an edge to each of its parents."""
        graph: nx.DiGraph[str] = nx.DiGraph()
        graph.add_nodes_from(self.synsets)
        graph.add_edges_from(self.is_a)
        return graph
