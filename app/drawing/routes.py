"""The picture of the routes from some synsets up to an ancestor that they share."""

from collections import Counter
from collections.abc import Mapping
from functools import partial
from itertools import cycle, pairwise
from typing import Any

import networkx as nx

from sensegraph.base.markup import join, tag
from sensegraph.drawing import shapes, theme
from sensegraph.drawing.geometry import around
from sensegraph.drawing.layout import layered
from sensegraph.drawing.shapes import Href, Picture, no_link
from sensegraph.drawing.theme import tinted
from sensegraph.graph.schema import ROOT
from sensegraph.semantics.browsing.explanation import Routes

MOST_ROUTES = 40
"""With more routes than this, a picture is too wide to read."""
SIDES = theme.HUES[1:]
"""The colour of each route."""


def picture(routes: Routes, name: str, href: Href = no_link) -> Picture:
    """Return the picture of `routes`, each in a colour of its own until it meets another."""
    graph, ancestor = routes.graph, routes.ancestor
    above = routes.above if len(routes.above) <= 2 else routes.above[-1:]
    skipped = len(routes.above) - len(above)
    rows = max(map(len, routes.routes)) + len(above)
    tall = rows <= 9 or len(routes.routes) > 2
    height = 38 if tall else shapes.NODE_HEIGHT
    pitch = height + max(12 if tall else 8, min(44, 450 // rows - height))
    notes = {node: _note(facts) for node, facts in graph.nodes(data=True)}
    small: dict[str, dict[str, Any]] = {
        node: {"beneath" if tall else "aside": note} for node, note in notes.items()
    }
    widths = {node: shapes.node_width(node, **small[node]) for node in graph}

    ways_up = dict.fromkeys(step for route in routes.routes for step in pairwise(route))
    hierarchy: nx.DiGraph[str] = nx.DiGraph(list(ways_up))
    nx.add_path(hierarchy, [ancestor, *above])
    boxes = layered(hierarchy, ancestor, widths, pitch=pitch, height=height, gap=26).boxes
    for node, box in boxes.items():
        if node != ancestor:  # edges that turn sideways, and "N more", need more height
            boxes[node] = box.moved(0, -14 * bool(skipped) if node in above else 14)

    uses = Counter(node for route in routes.routes for node in route)
    hues = dict.fromkeys(boxes, "muted")
    for route, hue in zip(routes.routes, cycle(SIDES)):
        hues |= {node: hue if uses[node] == 1 else "accent" for node in route}
    ends = {ancestor, *(route[0] for route in routes.routes)}
    edge = partial(shapes.edge, upright=True, arrow=True, avoid=boxes.values())
    edges = [edge(boxes[c], boxes[parent], hues[c], kind="strong") for c, parent in ways_up]
    links = shapes.link_numbers(hierarchy.edges)
    kind = "dotted" if skipped else ""
    edges += [
        edge(boxes[child], boxes[parent], "muted", kind=kind)
        for child, parent in pairwise([ancestor, *above])
    ]
    if skipped:
        between = shapes.label(f"{skipped} more", 9, -3 - pitch / 2, "heading")
        edges.append(tag("g", between, style=tinted("muted")))
    nodes = [
        shapes.node(
            box,
            node,
            hue=hues[node],
            href=None if node == ROOT else href(node),
            kind="solid" if node in ends else "faint" if node in above else "",
            data_tip=shapes.tip(node, graph.nodes[node]),
            data_synset=node,
            data_links=links.get(node),
            added=graph.nodes[node].get("added"),
            **small[node],
        )
        for node, box in boxes.items()
    ]
    return Picture(name, join(edges, nodes), around(boxes.values()), boxes[ancestor])


def _note(facts: Mapping[str, Any]) -> str:
    ic = f"IC {facts['ic']:.2f}" if "ic" in facts else "no IC"
    return f"depth {facts.get('depth', '–')} · {ic}"
