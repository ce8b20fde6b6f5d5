"""Parts of the wordnet as NetworkX graphs.

Nodes are synset ids with `Synset.attributes`. Edges run as they are stored, so up the taxonomy,
and hold `type` with its familiar `name` and `inverse`. An edge for a relation between words also
holds `source_words` and `target_words`, which `word_pairs` reads.
"""

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Any, NamedTuple

from sensegraph.graph.schema import ROOT, relation, word_class
from sensegraph.semantics.browsing import entries
from sensegraph.semantics.browsing.synsets import Synsets, query
from sensegraph.semantics.similarity.results import Query

if TYPE_CHECKING:
    import networkx as nx

_WORDS = ("source_words", "target_words")
_BETWEEN_WORDS = " | "


class Subgraph(NamedTuple):
    graph: "nx.DiGraph[str]"
    query: Query


def _edge(type_: str) -> dict[str, Any]:
    names = relation(type_)
    return {"type": type_, "name": names.name, "inverse": names.inverse}


def neighbourhood(synsets: Synsets, id_: str) -> Subgraph:
    """A synset with all that it or its lemmas are related to: a `MultiDiGraph`, keyed by type."""
    import networkx as nx

    graph: nx.MultiDiGraph[str] = nx.MultiDiGraph()
    graph.add_node(id_, **synsets.read([id_])[id_].attributes())
    links, asked = entries.links(synsets, id_)
    words: dict[tuple[str, str, str], list[tuple[str, str]]] = {}
    for link in links:
        other = link.target.id
        graph.add_node(other, **link.target.attributes())
        source, target = (other, id_) if link.inverse else (id_, other)
        pairs = words.setdefault((source, target, link.type), [])
        if link.lemma and link.target_lemma:
            own, its = link.lemma.replace("_", " "), link.target_lemma.replace("_", " ")
            pairs.append((its, own) if link.inverse else (own, its))
    for (source, target, type_), pairs in words.items():
        graph.add_edge(source, target, type_, **_edge(type_), **word_attributes(pairs))
    return Subgraph(graph, asked)


def word_attributes(pairs: Sequence[tuple[str, str]]) -> dict[str, str]:
    """An edge's attributes for the (source, target) words that it relates, as plain text."""
    sides = zip(*pairs, strict=True)
    return {name: _BETWEEN_WORDS.join(side) for name, side in zip(_WORDS, sides, strict=False)}


def word_pairs(edge: Mapping[str, Any]) -> list[tuple[str, str]]:
    """The (source, target) words that an edge relates; none if it relates whole synsets."""
    sides = [edge[name].split(_BETWEEN_WORDS) for name in _WORDS if name in edge]
    return list(zip(*sides, strict=False))


def ancestry(synsets: Synsets, ids: Sequence[str]) -> Subgraph:
    """Some synsets, with every way up from them."""
    return _is_a(synsets, ids, query("ancestry", synsets=list(ids)))


def descendants(synsets: Synsets, id_: str) -> Subgraph:
    """A synset, with everything under it."""
    return _is_a(synsets, [id_], query("descendants", synset=id_))


def _is_a(synsets: Synsets, ids: Sequence[str], asked: Query) -> Subgraph:
    import networkx as nx

    rows = synsets.run(asked)
    wanted = [*ids, *(row[end] for row in rows for end in ("synset", "hypernym"))]
    read = synsets.read(wanted)
    graph: nx.DiGraph[str] = nx.DiGraph()
    graph.add_nodes_from((id_, read[id_].attributes()) for id_ in dict.fromkeys(wanted))
    graph.add_edges_from((row["synset"], row["hypernym"], _edge(row["type"])) for row in rows)
    return Subgraph(graph, asked)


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
    """Some synsets on one forest. Of several hypernyms the deepest is followed."""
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
    from io import BytesIO

    import networkx as nx

    numbered = graph
    if graph.is_multigraph():  # an edge's key is written as its id, which must be unique
        numbered = nx.MultiDiGraph()
        numbered.add_nodes_from(graph.nodes(data=True))
        for key, (source, target, attributes) in enumerate(graph.edges(data=True)):
            numbered.add_edge(source, target, key=f"e{key}", **attributes)
    file = BytesIO()
    nx.write_graphml(numbered, file, named_key_ids=True)
    return file.getvalue()


EDGE_COLUMNS = ("source", "type", "target", "source_definition", "target_definition", *_WORDS)


def edge_records(graph: "nx.DiGraph[str]") -> list[dict[str, object]]:
    """A row of `EDGE_COLUMNS` for each edge."""
    glosses = {node: facts["definition"] for node, facts in graph.nodes(data=True)}
    rows = [
        (a, edge["type"], b, glosses[a], glosses[b], *map(edge.get, _WORDS))
        for a, b, edge in graph.edges(data=True)
    ]
    return [dict(zip(EDGE_COLUMNS, row, strict=True)) for row in rows]
