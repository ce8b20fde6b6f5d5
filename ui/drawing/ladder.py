"""A synset's ancestors in layers, the longest way up straight above it."""

from collections.abc import Mapping
from itertools import count
from typing import TYPE_CHECKING

from sensegraph.ui.drawing.shapes import NODE_HEIGHT, curve
from sensegraph.ui.drawing.space import Box, centred
from sensegraph.ui.text import Html

if TYPE_CHECKING:
    import networkx as nx


def ladder(
    graph: "nx.DiGraph[str]", foot: str, widths: Mapping[str, float]
) -> tuple[dict[str, Box], list[Box]]:
    """A box for each node, with `foot` at (0, 0); and the room that each column takes."""
    import networkx as nx

    layers = {
        node: n for n, nodes in enumerate(nx.topological_generations(graph)) for node in nodes
    }
    heights: dict[str, int] = {}
    for node in sorted(layers, key=layers.__getitem__, reverse=True):
        heights[node] = max((heights[up] + 1 for up in graph.successors(node)), default=0)

    columns: dict[str, int] = {}
    spans: dict[int, list[range]] = {}
    waiting = [foot]
    for node in waiting:
        chain = []
        while node not in columns:
            chain.append(node)
            if not (parents := sorted(graph.successors(node), key=lambda up: -heights[up])):
                break
            node, waiting[len(waiting) :] = parents[0], parents[1:]
        if chain:
            span = range(layers[chain[0]], max(layers[node], layers[chain[-1]] + 1))
            column = next(
                column
                for column in (sign * n for n in count() for sign in (1, -1))
                if not any(set(span) & set(other) for other in spans.get(column, ()))
            )
            spans.setdefault(column, []).append(span)
            columns |= dict.fromkeys(chain, column)

    pitch = max(NODE_HEIGHT + 8, min(52, 370 // max(heights[foot], 1)))
    wide = {c: max(widths[node] for node in columns if columns[node] == c) for c in spans}
    xs = {0: 0.0}
    for column in sorted(spans, key=abs)[1:]:
        side = 1 if column > 0 else -1
        xs[column] = xs[column - side] + side * ((wide[column] + wide[column - side]) / 2 + 14)
    boxes = {
        node: centred(xs[column], -layers[node] * pitch, widths[node], NODE_HEIGHT)
        for node, column in columns.items()
    }
    room = []
    for column, taken in spans.items():
        for span in taken:
            bends = 2 * bool(column)  # a side column's arrows turn one layer beyond each end
            height = (len(span) - 1 + bends) * pitch + NODE_HEIGHT
            middle = -(span.start + span[-1]) * pitch / 2
            room.append(centred(xs[column], middle, wide[column] + 36 * (not column), height))
    return boxes, room


def rung(boxes: Mapping[str, Box], lower: str, upper: str, hue: str, *, is_a: bool = True) -> Html:
    """An arrow up the ladder. It bows out if it skips nodes of its column, or is no is-a link."""
    child, parent = boxes[lower], boxes[upper]
    skipped = [b for b in boxes.values() if abs(b.cx - child.cx) < 1 and parent.y < b.y < child.y]
    side = 1 if parent.cx > child.cx else -1
    if abs(parent.cx - child.cx) < 1 and (skipped or not is_a):
        out = min(box.x for box in (child, parent, *skipped)) - 36
        points = [(child.x, child.cy), (out, child.cy), (out, parent.cy), (parent.x, parent.cy)]
    elif abs(parent.cx - child.cx) < 1:
        points = [(child.cx, child.y), (parent.cx, parent.bottom)]
    elif abs(parent.cx) > abs(child.cx):  # out to a side column, entering from below
        corner = parent.cx, child.cy
        points = [(child.cx + side * child.width / 2, child.cy), corner, corner]
        points.append((parent.cx, parent.bottom))
    else:  # back from a side column, entering from the side
        corner = child.cx, parent.cy
        points = [(child.cx, child.y), corner, corner]
        points.append((parent.cx - side * parent.width / 2, parent.cy))
    return curve(points, hue, arrow=is_a, kind="" if is_a else "dotted")
