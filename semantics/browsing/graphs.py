"""Parts of the wordnet as NetworkX graphs.

Nodes are synset ids with `Synset.attributes`. Edges run as they are stored, so up the taxonomy,
and hold `type` with its familiar `name` and `inverse`. An edge for a relation between words also
holds `source_words` and `target_words`, which `word_pairs` reads.
"""

from collections.abc import Iterable, Mapping, Sequence
from io import BytesIO
from typing import Any, NamedTuple

from sensegraph.base.display import shown
from sensegraph.base.lazy import lazy_imports
from sensegraph.graph.index.wordnet import WordnetIndex
from sensegraph.graph.schema import IS_A, ROOT, relation, word_class
from sensegraph.semantics.browsing import entries
from sensegraph.semantics.browsing.synsets import Synsets, query, read_synset
from sensegraph.semantics.similarity.results import Query

with lazy_imports(globals()):
    import networkx as nx

_WORDS = ("source_words", "target_words")
_BETWEEN_WORDS = " | "


@shown("graph")
class Subgraph(NamedTuple):
    """A NetworkX graph, and the Cypher that gives its edges."""

    graph: "nx.DiGraph[str]"
    query: Query


def _edge(type_: str) -> dict[str, Any]:
    names = relation(type_)
    return {"type": type_, "name": names.name, "inverse": names.inverse}


def neighbourhood(synsets: Synsets, id_: str) -> Subgraph:
    """Return a synset with all that it or its lemmas are related to, its edges keyed by type."""
    index = synsets.store.current_index()
    synset = index.synset_ids.find(id_)
    graph: nx.MultiDiGraph[str] = nx.MultiDiGraph()
    graph.add_node(id_, **read_synset(index, synset).attributes())
    words: dict[tuple[str, str, str], list[tuple[str, str]]] = {}
    for link in entries.links(index, synset):
        other = link.target.id
        graph.add_node(other, **link.target.attributes())
        source, target = (other, id_) if link.inverse else (id_, other)
        pairs = words.setdefault((source, target, link.type), [])
        if link.lemma and link.target_lemma:
            own, its = link.lemma.replace("_", " "), link.target_lemma.replace("_", " ")
            pairs.append((its, own) if link.inverse else (own, its))
    for (source, target, type_), pairs in words.items():
        graph.add_edge(source, target, type_, **_edge(type_), **word_attributes(pairs))
    return Subgraph(graph, query("relations", synset=id_))


def word_attributes(pairs: Sequence[tuple[str, str]]) -> dict[str, str]:
    """Return the plain attributes of an edge for the (source, target) words that it relates."""
    sides = zip(*pairs, strict=True)
    return {name: _BETWEEN_WORDS.join(side) for name, side in zip(_WORDS, sides, strict=False)}


def word_pairs(edge: Mapping[str, Any]) -> list[tuple[str, str]]:
    """Return the (source, target) words of an edge, or none if it relates whole synsets."""
    sides = [edge[name].split(_BETWEEN_WORDS) for name in _WORDS if name in edge]
    return list(zip(*sides, strict=False))


def ancestry(synsets: Synsets, ids: Sequence[str]) -> Subgraph:
    """Return some synsets, with every way up from them."""
    index = synsets.store.current_index()
    starts = [index.synset_ids.find(id_) for id_ in ids]
    above = {ancestor for synset in starts for ancestor in index.steps_up(synset)}
    return Subgraph(_taxonomy(index, starts, above), query("ancestry", synsets=list(ids)))


def descendants(synsets: Synsets, id_: str) -> Subgraph:
    """Return a synset, with everything under it."""
    index = synsets.store.current_index()
    top = index.synset_ids.find(id_)
    under = layer = {top}
    while layer := {child for synset in layer for child in index.hyponyms[synset]} - under:
        under |= layer
    return Subgraph(_taxonomy(index, [top], under), query("descendants", synset=id_))


def _taxonomy(index: WordnetIndex, first: Iterable[int], members: set[int]) -> "nx.DiGraph[str]":
    """Return the graph of the is-a links among `members`, whose first nodes are `first`."""
    links = [
        (child, parent, type_)
        for child in sorted(members)
        for parent, type_ in index.related_synsets(child, IS_A)
        if parent in members
    ]
    listed = dict.fromkeys([*first, *(end for link in links for end in link[:2])])
    read = {synset: read_synset(index, synset) for synset in listed}
    graph: nx.DiGraph[str] = nx.DiGraph()
    graph.add_nodes_from((synset.id, synset.attributes()) for synset in read.values())
    graph.add_edges_from((read[a].id, read[b].id, _edge(type_)) for a, b, type_ in links)
    return graph


def add_root(graph: "nx.DiGraph[str]") -> None:
    """Hang the tops of one part of speech under `*ROOT*`, if its taxonomy has that."""
    for top in [node for node, facts in graph.nodes(data=True) if facts.get("depth") == 2]:
        if not graph.out_degree(top):
            graph.add_node(
                ROOT,
                label=ROOT,
                pos=word_class(graph.nodes[top]["pos"]),
                definition="The virtual ancestor of every top of this part of speech.",
                depth=1,
                ic=0.0,
            )
            graph.add_edge(top, ROOT, **_edge("HYPERNYM"))


def sense_tree(synsets: Synsets, ids: Sequence[str]) -> Subgraph:
    """Return some synsets with one way up from each, which follows the deepest hypernym."""
    full, asked = ancestry(synsets, ids)
    tree = type(full)()
    for node in ids:
        tree.add_node(node, **full.nodes[node])
        while parents := list(full.successors(node)):
            parent = max(parents, key=lambda id_: full.nodes[id_].get("depth", 0))
            tree.add_node(parent, **full.nodes[parent])
            tree.add_edge(node, parent, **full.edges[node, parent])
            node = parent
    return Subgraph(tree, asked)


def graphml(graph: "nx.DiGraph[str]") -> bytes:
    """Return a graph as the content of a GraphML file."""
    numbered: nx.MultiDiGraph[str] = nx.MultiDiGraph()
    numbered.add_nodes_from(graph.nodes(data=True))
    for key, (source, target, attributes) in enumerate(graph.edges(data=True)):
        # An edge's key is written as its id, which must be unique. Gephi's kind is its label.
        labelled = {"label": attributes.get("type", ""), **attributes}
        numbered.add_edge(source, target, key=f"e{key}", **labelled)
    file = BytesIO()
    nx.write_graphml(numbered, file)
    return file.getvalue()


EDGE_COLUMNS = ("source", "type", "target", "source_definition", "target_definition", *_WORDS)


def edge_records(graph: "nx.DiGraph[str]") -> list[dict[str, object]]:
    """Return a row of `EDGE_COLUMNS` for each edge."""
    glosses = {node: facts["definition"] for node, facts in graph.nodes(data=True)}
    rows = [
        (a, edge["type"], b, glosses[a], glosses[b], *map(edge.get, _WORDS))
        for a, b, edge in graph.edges(data=True)
    ]
    return [dict(zip(EDGE_COLUMNS, row, strict=True)) for row in rows]
