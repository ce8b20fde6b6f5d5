"""The picture of whatever nodes and relationships a Cypher query returns."""

import cmath
from collections.abc import Iterable

import networkx as nx

from sensegraph.base.markup import Html, join, tag
from sensegraph.drawing import shapes
from sensegraph.drawing.geometry import Box, around, centred
from sensegraph.drawing.layout import free_near, layered, spread
from sensegraph.drawing.shapes import Href, Picture, no_link
from sensegraph.drawing.theme import relation_hue, tinted
from sensegraph.graph.console.results import Node, QueryResult, Relationship
from sensegraph.graph.schema import IS_A

MOST_NODES = 150
_EXPANSION = 12
"""The nodes that one expansion adds at most."""

_LABELS = {"Synset": "accent", "Sense": "teal", "Word": "amber"}
_WIDTH = 700


def label_hue(label: str) -> str:
    """Return the name of a label's colour."""
    return _LABELS.get(label, "slate")


def node_key(node: Node) -> str:
    """Return the text that tells a node from all others."""
    return f"{node.label} {node.id}"


class Network:
    """The first `MOST_NODES` nodes of a result, which must have one, and those added since."""

    def __init__(self, result: QueryResult) -> None:
        self.nodes = {node_key(node): node for node in result.nodes[:MOST_NODES]}
        self._found = len(result.nodes)
        links = [link for link in map(_link, result.relationships) if self._can_draw(link)]
        graph: nx.DiGraph[str] = nx.DiGraph()
        graph.add_nodes_from(self.nodes)
        graph.add_edges_from(link[:2] for link in links)
        widths = {key: shapes.node_width(str(node.id)) for key, node in self.nodes.items()}

        lowest = [key for key in graph if not graph.in_degree(key)]
        is_a = all(type_ in IS_A for _, _, type_ in links)
        if len(lowest) == 1 and is_a and nx.is_directed_acyclic_graph(graph):
            self.boxes = layered(graph, lowest[0], widths).boxes
            edges = [
                shapes.layer_edge(self.boxes, a, b, relation_hue(type_), avoid=self.boxes.values())
                for a, b, type_ in links
            ]
        else:
            self.boxes = _packed(graph, widths)
            edges = list(map(self._arrow, links))
        self._edges = dict(zip(links, edges, strict=True))
        self._newest = self.boxes[next(iter(self.nodes))]

    def hidden(self, relationships: Iterable[Relationship]) -> list[Relationship]:
        """Return the relationships that are not drawn yet, except those from a node to itself."""
        return [it for it in relationships if _link(it) not in self._edges and it.start != it.end]

    def expand(self, key: str, relationships: Iterable[Relationship]) -> None:
        """Fan a node's next neighbours out around it, some of each type. No other node moves."""
        by_type: dict[tuple[str, bool], list[Relationship]] = {}
        for each in self.hidden(relationships):
            by_type.setdefault((each.type, node_key(each.start) == key), []).append(each)
        ranked = [(rank, each) for some in by_type.values() for rank, each in enumerate(some)]
        chosen = [each for _, each in sorted(ranked, key=lambda pair: pair[0])]
        ends = {node_key(end): end for each in chosen for end in (each.start, each.end)}
        new = [other for other in ends if other not in self.nodes][:_EXPANSION]
        centre = self.boxes[key]
        for at, other in enumerate(new):
            way = cmath.rect(1, 0.3 + 2 * cmath.pi * at / len(new))
            x, y = centre.cx + 220 * way.real, centre.cy + 110 * way.imag
            wanted = centred(x, y, shapes.node_width(str(ends[other].id)), shapes.NODE_HEIGHT)
            self.nodes[other] = ends[other]
            self.boxes[other] = free_near(wanted, list(self.boxes.values()))
        links = [*self._edges, *filter(self._can_draw, map(_link, chosen))]
        self._edges = {link: self._arrow(link) for link in links}  # A new node may be in the way.
        self._newest = around(self.boxes[each] for each in (key, *new))

    def picture(self, href: Href = no_link, selected: str | None = None) -> Picture:
        """Return the picture. `href` is given each node's key."""
        links = shapes.link_numbers(link[:2] for link in self._edges)
        drawn = [
            shapes.node(
                self.boxes[key],
                str(node.id),
                hue=label_hue(node.label),
                href=href(key),
                kind="selected" if key == selected else "",
                data_focus=key,
                added=node.properties.get("added"),
                data_links=links.get(key),
                data_tip=_tip(node),
            )
            for key, node in self.nodes.items()
        ]
        whole = around(self.boxes.values())
        return Picture("result", join(self._edges.values(), drawn), whole, self._newest)

    def legend(self) -> Html:
        """Return the colours of the labels and types, and whether nodes are left out."""
        labels = dict.fromkeys(node.label for node in self.nodes.values())
        entries = [tag("span", name, style=tinted(label_hue(name))) for name in labels]
        for name in dict.fromkeys(type_ for _, _, type_ in self._edges):
            entries.append(tag("span", name, class_="line", style=tinted(relation_hue(name))))
        if self._found > MOST_NODES:
            entries.append(tag("strong", f"The first {MOST_NODES} of {self._found:,} nodes"))
        return tag("div", entries, class_="sg-legend")

    def _can_draw(self, link: tuple[str, str, str]) -> bool:
        return link[0] in self.nodes and link[1] in self.nodes and link[0] != link[1]

    def _arrow(self, link: tuple[str, str, str]) -> Html:
        start, end = self.boxes[link[0]], self.boxes[link[1]]
        return shapes.arrow(start, end, relation_hue(link[2]), self.boxes.values())


def picture(result: QueryResult) -> Picture:
    """Return the picture of a result's nodes and relationships."""
    return Network(result).picture()


def _tip(node: Node) -> str:
    says = node.properties.get("definition") or node.properties.get("lemma") or ""
    return f"{node_key(node)}\n{says}"


def _link(relationship: Relationship) -> tuple[str, str, str]:
    return node_key(relationship.start), node_key(relationship.end), relationship.type


def _packed(graph: "nx.DiGraph[str]", widths: dict[str, float]) -> dict[str, Box]:
    """Return the nodes' boxes, with each connected part laid out alone and the parts in rows."""
    boxes: dict[str, Box] = {}
    x = y = bottom = 0.0
    for members in nx.weakly_connected_components(graph):
        part: nx.DiGraph[str] = nx.DiGraph()  # unlike a subgraph, it keeps the order
        part.add_nodes_from(key for key in graph if key in members)
        part.add_edges_from(graph.edges(list(part)))
        own = _placed(part, widths)
        whole = around(own.values())
        if x and x + whole.width > _WIDTH:
            x, y = 0, bottom + 18
        boxes |= {key: box.moved(x - whole.x, y - whole.y) for key, box in own.items()}
        x, bottom = x + whole.width + 18, max(bottom, y + whole.height)
    return boxes


def _placed(graph: "nx.DiGraph[str]", widths: dict[str, float]) -> dict[str, Box]:
    """Return boxes in layers with the arrows pointing up, unless there is a cycle or no room."""
    if not nx.is_directed_acyclic_graph(graph):
        return spread(graph, widths)
    pitch = max(36, min(70, 340 // (nx.dag_longest_path_length(graph) + 1)))
    lowest = [key for key in graph if not graph.in_degree(key)]
    if len(lowest) == 1:
        boxes = layered(graph, lowest[0], widths, pitch=pitch).boxes
    else:
        rooted = graph.copy()  # with an undrawn root, from which the highest nodes hang
        rooted.add_edges_from((key, "") for key in graph if not graph.out_degree(key))
        boxes = layered(rooted, "", widths | {"": 0}, pitch=pitch).boxes
        del boxes[""]
    return boxes if around(boxes.values()).width <= _WIDTH else spread(graph, widths)
