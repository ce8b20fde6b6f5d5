"""Placing a graph's nodes: in layers if it is a hierarchy, or else spread by distance."""

from collections.abc import Mapping
from itertools import count
from typing import NamedTuple

import networkx as nx

from sensegraph.base.lazy import lazy_imports
from sensegraph.drawing.geometry import Box, centred, nearest_free
from sensegraph.drawing.shapes import NODE_HEIGHT

with lazy_imports(globals()):
    import numpy as np


class Layers(NamedTuple):
    """Where `layered` has put the nodes."""

    boxes: dict[str, Box]
    columns: list[Box]
    """The room that each column of ancestors takes, with its arrows."""


def layered(
    graph: "nx.DiGraph[str]",
    focus: str,
    widths: Mapping[str, float],
    *,
    pitch: float | None = None,
    height: float = NODE_HEIGHT,
    gap: float = 14,
) -> Layers:
    """Return the places of `focus`, at (0, 0), and of every node above or beneath it.

    Edges lead from child to parent. The longest way up stands straight above `focus`, with the
    other ancestors in columns beside it, and the descendants hang beneath it as a tree. Layers are
    `pitch` apart, by default as far as lets them fit a screen, and neighbours at least `gap`.
    """
    if pitch is None:
        pitch = max(height + 8, min(52, 370 // max(nx.dag_longest_path_length(graph), 1)))
    above = graph.subgraph({focus} | nx.descendants(graph, focus))
    layers = {
        node: n for n, nodes in enumerate(nx.topological_generations(above)) for node in nodes
    }
    heights: dict[str, int] = {}
    for node in sorted(layers, key=layers.__getitem__, reverse=True):
        heights[node] = max((heights[up] + 1 for up in graph.successors(node)), default=0)

    columns: dict[str, int] = {}
    spans: dict[int, list[range]] = {}
    waiting = [focus]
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

    wide = {c: max(widths[node] for node in columns if columns[node] == c) for c in spans}
    xs = {0: 0.0}
    for column in sorted(spans, key=abs)[1:]:
        side = 1 if column > 0 else -1
        xs[column] = xs[column - side] + side * ((wide[column] + wide[column - side]) / 2 + gap)
    boxes = {
        node: centred(xs[column], -layers[node] * pitch, widths[node], height)
        for node, column in columns.items()
    }
    room = []
    for column, taken in spans.items():
        for span in taken:
            bends = 2 * bool(column)  # a side column's arrows turn one layer beyond each end
            length = (len(span) - 1 + bends) * pitch + height
            middle = -(span.start + span[-1]) * pitch / 2
            room.append(centred(xs[column], middle, wide[column] + 36 * (not column), length))
    return Layers(boxes | _tree_beneath(graph, focus, widths, pitch, height, gap), room)


def _tree_beneath(
    graph: "nx.DiGraph[str]",
    top: str,
    widths: Mapping[str, float],
    pitch: float,
    height: float,
    gap: float,
) -> dict[str, Box]:
    """Return the boxes of `top` and its descendants, each hung from its lowest parent."""
    beneath = graph.subgraph({top} | nx.ancestors(graph, top)).reverse(copy=False)
    rows = {
        node: n for n, nodes in enumerate(nx.topological_generations(beneath)) for node in nodes
    }
    parent = {
        node: max(graph[node], key=lambda up: rows.get(up, -1)) for node in rows if node != top
    }
    children = {
        node: [child for child in graph.predecessors(node) if parent[child] == node]
        for node in rows
    }
    spans: dict[str, float] = {}
    for node in reversed(rows):
        spans[node] = max(widths[node] + gap, sum(spans[child] for child in children[node]))
    boxes = {top: centred(0, 0, widths[top], height)}
    for node in rows:
        x = boxes[node].cx - sum(spans[child] for child in children[node]) / 2
        for child in children[node]:
            boxes[child] = centred(x + spans[child] / 2, rows[child] * pitch, widths[child], height)
            x += spans[child]
    return boxes


def spread(graph: "nx.DiGraph[str]", widths: Mapping[str, float]) -> dict[str, Box]:
    """Return a box for each node of a connected graph, with neighbours near and no overlap."""
    points = _least_stress(graph)
    scale = max(1, len(graph) / 22) ** 0.5
    boxes: dict[str, Box] = {}
    for key in sorted(graph, key=graph.degree, reverse=True):
        x, y = points[key].real, points[key].imag
        wanted = centred(x * 290 * scale, y * 150 * scale, widths[key], NODE_HEIGHT)
        boxes[key] = free_near(wanted, list(boxes.values()))
    return boxes


def _least_stress(graph: "nx.DiGraph[str]") -> dict[str, complex]:
    """Return points in the unit circle, about as far apart as their nodes are in the graph.

    This is the aim of `nx.kamada_kawai_layout`, which takes twenty times as long to reach it.
    """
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


def free_near(wanted: Box, taken: list[Box]) -> Box:
    """Return the nearest place to `wanted` that touches none of `taken`."""
    return nearest_free(taken, lambda dx, dy: [wanted.moved(dx, dy)], gap=10)
