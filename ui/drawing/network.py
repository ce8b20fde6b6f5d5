"""Whatever nodes and relationships a query returns."""

import networkx as nx

from sensegraph.api.browsing import IS_A
from sensegraph.api.querying import Node, QueryResult
from sensegraph.ui.drawing import shapes
from sensegraph.ui.drawing.ladder import ladder, rung
from sensegraph.ui.drawing.shapes import NODE_HEIGHT, relation_hue
from sensegraph.ui.drawing.space import Box, around, centred, nearest_free
from sensegraph.ui.navigation import address
from sensegraph.ui.text import Html, join, tag
from sensegraph.ui.theme import tinted

MOST_NODES = 150

_LABELS = {"Synset": "accent", "Sense": "teal", "Word": "amber"}
_WIDTH = 700


def picture(result: QueryResult) -> Html:
    """With its legend. Past `MOST_NODES`, the first are drawn and the legend says so."""
    nodes = {f"{node.label} {node.id}": node for node in result.nodes[:MOST_NODES]}
    keys = {node: key for key, node in nodes.items()}
    links = [
        (keys[link.start], keys[link.end], link.type)
        for link in result.relationships
        if link.start in keys and link.end in keys and link.start != link.end
    ]
    graph: nx.DiGraph[str] = nx.DiGraph()
    graph.add_nodes_from(nodes)
    graph.add_edges_from((start, end, {"type": type_}) for start, end, type_ in links)
    widths = {key: shapes.node_width(str(node.id)) for key, node in nodes.items()}
    types = dict.fromkeys(type_ for _, _, type_ in links)

    feet = [key for key in graph if not graph.in_degree(key)]
    if len(feet) == 1 and set(types) <= set(IS_A) and nx.is_directed_acyclic_graph(graph):
        boxes = ladder(graph, feet[0], widths)[0]
        edges = [rung(boxes, a, b, relation_hue(type_)) for a, b, type_ in links]
    else:
        boxes = _packed(graph, widths)
        edges = [shapes.arrow(boxes[a], boxes[b], relation_hue(type_)) for a, b, type_ in links]

    hues = {node.label: _LABELS.get(node.label, "slate") for node in nodes.values()}
    legend = [tag("span", name, style=tinted(hue)) for name, hue in hues.items()]
    legend += [tag("span", name, class_="line", style=tinted(relation_hue(name))) for name in types]
    if len(result.nodes) > MOST_NODES:
        legend.append(tag("strong", f"The first {MOST_NODES} of {len(result.nodes):,} nodes"))
    drawn = [_node(node, boxes[key], hues[node.label]) for key, node in nodes.items()]
    frame = shapes.picture(
        edges, drawn, name="result", box=around(boxes.values()), reveal=boxes[next(iter(nodes))]
    )
    return join(tag("div", legend, class_="sg-legend"), frame)


def _node(node: Node, box: Box, hue: str) -> Html:
    says = node.properties.get("definition") or node.properties.get("lemma") or ""
    href = address("explore", q=str(node.id)) if node.label in _LABELS else None
    tip = f"{node.label} {node.id}\n{says}"
    return shapes.node(box, str(node.id), hue=hue, href=href, data_tip=tip)


def _packed(graph: "nx.DiGraph[str]", widths: dict[str, float]) -> dict[str, Box]:
    """Each connected part laid out alone, and the parts set in rows."""
    boxes: dict[str, Box] = {}
    x = y = bottom = 0.0
    for members in nx.weakly_connected_components(graph):
        part: nx.DiGraph[str] = nx.DiGraph()  # unlike a subgraph, it keeps the order
        part.add_nodes_from(key for key in graph if key in members)
        part.add_edges_from(graph.edges(list(part)))
        own = _layered(part, widths) or _spread(part, widths)
        whole = around(own.values())
        if x and x + whole.width > _WIDTH:
            x, y = 0, bottom + 18
        boxes |= {key: box.moved(x - whole.x, y - whole.y) for key, box in own.items()}
        x, bottom = x + whole.width + 18, max(bottom, y + whole.height)
    return boxes


def _layered(graph: "nx.DiGraph[str]", widths: dict[str, float]) -> dict[str, Box] | None:
    """With the arrows pointing up, unless there is a cycle or a layer is too wide."""
    if not nx.is_directed_acyclic_graph(graph):
        return None
    layers = list(nx.topological_generations(graph.reverse()))
    pitch = max(36, min(70, 340 // len(layers)))
    boxes: dict[str, Box] = {}

    def pull(key: str) -> float:
        return sum(boxes[up].cx for up in graph.successors(key)) / max(graph.out_degree(key), 1)

    for row, layer in enumerate(layers):
        if len(layer) > 1 and sum(widths[key] + 14 for key in layer) > _WIDTH:
            return None
        layer.sort(key=pull)
        placed: list[Box] = []
        for key in layer:
            box = centred(pull(key), row * pitch, widths[key], NODE_HEIGHT)
            placed.append(box._replace(x=max(box.x, placed[-1].right + 14)) if placed else box)
        drift = sum(pull(key) - box.cx for key, box in zip(layer, placed, strict=True)) / len(layer)
        boxes |= {key: box.moved(drift, 0) for key, box in zip(layer, placed, strict=True)}
    return boxes


def _spread(graph: "nx.DiGraph[str]", widths: dict[str, float]) -> dict[str, Box]:
    points = _least_stress(graph)
    scale = max(1, len(graph) / 22) ** 0.5
    boxes: dict[str, Box] = {}
    for key in sorted(graph, key=graph.degree, reverse=True):
        x, y = points[key].real, points[key].imag
        wanted = centred(x * 290 * scale, y * 150 * scale, widths[key], NODE_HEIGHT)
        boxes[key] = _near(wanted, list(boxes.values()))
    return boxes


def _least_stress(graph: "nx.DiGraph[str]") -> dict[str, complex]:
    """Points in the unit circle, about as far apart as their nodes are in the graph.

    This is the aim of `nx.kamada_kawai_layout`, which takes twenty times as long to reach it.
    """
    import numpy as np

    undirected = graph.to_undirected(as_view=True)
    order = list(nx.dfs_preorder_nodes(undirected))  # so that branches start out uncrossed
    apart = nx.floyd_warshall_numpy(undirected, order)
    weights = np.where(apart > 0, apart, np.inf) ** -2
    weights /= weights.sum(axis=1, keepdims=True)
    points = np.exp(2j * np.pi * np.arange(len(order)) / len(order)) * apart.mean()
    for _ in range(60):  # each moves to the mean of where the others would have it
        offsets = points[:, None] - points
        points = (weights * (points + offsets * (apart / (abs(offsets) + 1e-9)))).sum(axis=1)
    points -= points.mean()
    return dict(zip(order, (points / abs(points).max()).tolist(), strict=True))


def _near(wanted: Box, taken: list[Box]) -> Box:
    return nearest_free(taken, lambda dx, dy: [wanted.moved(dx, dy)], gap=10)
