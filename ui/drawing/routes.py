"""The routes from some synsets up to an ancestor that they share."""

from collections import Counter
from collections.abc import Mapping
from itertools import cycle, pairwise
from typing import Any

from sensegraph import ROOT
from sensegraph.api.browsing import Routes
from sensegraph.ui import theme
from sensegraph.ui.drawing import shapes
from sensegraph.ui.drawing.space import Box, around, centred
from sensegraph.ui.navigation import address
from sensegraph.ui.text import Html, tag
from sensegraph.ui.theme import tinted

SIDES = theme.HUES[1:]
"""The colour of each route."""

_GAP = 26


def picture(routes: Routes, name: str) -> Html:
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

    under: dict[str, dict[str, None]] = {}
    for route in routes.routes:
        for child, parent in pairwise(route):
            under.setdefault(parent, {})[child] = None
    boxes: dict[str, Box] = {}

    def span(node: str) -> float:
        return max(widths[node] + _GAP, sum(map(span, under.get(node, ()))))

    def place(node: str, cx: float, row: int) -> None:
        boxes[node] = centred(cx, row * pitch, widths[node], height)
        x = cx - sum(map(span, under.get(node, ()))) / 2
        for child in under.get(node, ()):
            place(child, x + span(child) / 2, row + 1)
            x += span(child)

    place(ancestor, 0, 0)
    for node, box in boxes.items():
        if node != ancestor:  # the edges that turn sideways need more height
            boxes[node] = box.moved(0, 14)
    for row, node in enumerate(above, 1):
        boxes[node] = centred(0, -row * pitch - 14 * bool(skipped), widths[node], height)

    uses = Counter(node for route in routes.routes for node in route)
    hues = dict.fromkeys(boxes, "muted")
    for route, hue in zip(routes.routes, cycle(SIDES)):
        hues |= {node: hue if uses[node] == 1 else "accent" for node in route}
    ends = {ancestor, *(route[0] for route in routes.routes)}
    edges = [
        shapes.edge(boxes[c], boxes[parent], hues[c], upright=True, arrow=True, kind="strong")
        for parent, children in under.items()
        for c in children
    ]
    kind = "dotted" if skipped else ""
    edges += [
        shapes.edge(boxes[child], boxes[parent], "muted", upright=True, arrow=True, kind=kind)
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
            href=None if node == ROOT else address("explore", q=node),
            kind="solid" if node in ends else "faint" if node in above else "",
            data_tip=shapes.tip(node, graph.nodes[node]),
            data_synset=node,
            **small[node],
        )
        for node, box in boxes.items()
    ]
    whole = around(boxes.values())
    return shapes.picture(edges, nodes, name=name, box=whole, reveal=boxes[ancestor])


def _note(facts: Mapping[str, Any]) -> str:
    ic = f"IC {facts['ic']:.2f}" if "ic" in facts else "no IC"
    return f"depth {facts.get('depth', '–')} · {ic}"
