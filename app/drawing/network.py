"""The picture of whatever nodes and relationships a Cypher query returns."""

import networkx as nx

from sensegraph.base.markup import Html, join, tag
from sensegraph.drawing import shapes
from sensegraph.drawing.geometry import Box, around
from sensegraph.drawing.layout import layered, spread
from sensegraph.drawing.shapes import Href, Picture, no_link
from sensegraph.drawing.theme import relation_hue, tinted
from sensegraph.graph.console.results import Node, QueryResult
from sensegraph.graph.schema import IS_A

MOST_NODES = 150

_LABELS = {"Synset": "accent", "Sense": "teal", "Word": "amber"}
_WIDTH = 700


def picture(result: QueryResult, href: Href = no_link) -> Picture:
    """Return the picture of a result's first `MOST_NODES` nodes, of which it must have one."""
    nodes, links = _drawn(result)
    graph: nx.DiGraph[str] = nx.DiGraph()
    graph.add_nodes_from(nodes)
    graph.add_edges_from(link[:2] for link in links)
    widths = {key: shapes.node_width(str(node.id)) for key, node in nodes.items()}

    lowest = [key for key in graph if not graph.in_degree(key)]
    is_a = all(type_ in IS_A for _, _, type_ in links)
    if len(lowest) == 1 and is_a and nx.is_directed_acyclic_graph(graph):
        boxes = layered(graph, lowest[0], widths).boxes
        edges = [shapes.layer_edge(boxes, a, b, relation_hue(type_)) for a, b, type_ in links]
    else:
        boxes = _packed(graph, widths)
        edges = [shapes.arrow(boxes[a], boxes[b], relation_hue(type_)) for a, b, type_ in links]
    drawn = [_node(node, boxes[key], href) for key, node in nodes.items()]
    return Picture("result", join(edges, drawn), around(boxes.values()), boxes[next(iter(nodes))])


def legend(result: QueryResult) -> Html:
    """Return the colours of the picture's labels and types, and whether nodes are left out."""
    nodes, links = _drawn(result)
    labels = dict.fromkeys(node.label for node in nodes.values())
    entries = [tag("span", name, style=tinted(_LABELS.get(name, "slate"))) for name in labels]
    for name in dict.fromkeys(type_ for _, _, type_ in links):
        entries.append(tag("span", name, class_="line", style=tinted(relation_hue(name))))
    if len(result.nodes) > MOST_NODES:
        entries.append(tag("strong", f"The first {MOST_NODES} of {len(result.nodes):,} nodes"))
    return tag("div", entries, class_="sg-legend")


def _drawn(result: QueryResult) -> tuple[dict[str, Node], list[tuple[str, str, str]]]:
    """Return the nodes to draw, by key, and the start, end and type of each link between them."""
    nodes = {f"{node.label} {node.id}": node for node in result.nodes[:MOST_NODES]}
    keys = {node: key for key, node in nodes.items()}
    return nodes, [
        (keys[link.start], keys[link.end], link.type)
        for link in result.relationships
        if link.start in keys and link.end in keys and link.start != link.end
    ]


def _node(node: Node, box: Box, href: Href) -> Html:
    says = node.properties.get("definition") or node.properties.get("lemma") or ""
    return shapes.node(
        box,
        str(node.id),
        hue=_LABELS.get(node.label, "slate"),
        href=href(str(node.id)) if node.label in _LABELS else None,
        data_tip=f"{node.label} {node.id}\n{says}",
    )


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
