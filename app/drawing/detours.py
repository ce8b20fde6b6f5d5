"""Ways for edges that keep clear of nodes, since an edge behind a node seems to end there."""

import heapq
import math
from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise

from sensegraph.drawing.geometry import Box

Point = tuple[float, float]
_Sides = tuple[float, float, float, float]
"""The left, top, right and bottom of the room that an edge may not enter."""

_CLEARANCE = 2
_WIDE, _NARROW = 8, 2.4
"""How far from a corner an edge turns: with room to spare, or between two rows of a fan."""
_SQUEEZE = 40
"""The pixels of extra length that are worth going to avoid one narrow turn."""
_HASTE = 1.5
"""How strongly the search favours points near the goal. At 1 it would find the shortest way."""


def detour(points: Sequence[Point], start: Box, end: Box, boxes: Iterable[Box]) -> list[Point]:
    """Return the corners of a way from `start` to `end` around `boxes`, or none if none is needed.

    `points` are the ends of the usual line, or the four control points of the usual curve. A box
    that touches `start` or `end` is no obstacle.
    """
    own = _sides(start, 0), _sides(end, 0)
    walls = [_sides(box, _CLEARANCE) for box in boxes]
    walls = [wall for wall in walls if not (_overlap(wall, own[0]) or _overlap(wall, own[1]))]
    xs, ys = zip(*points, strict=True)
    reach = min(xs), min(ys), max(xs), max(ys)
    near = [wall for wall in walls if _overlap(wall, reach)]
    if not near or not any(_in_the_way(a, b, near) for a, b in pairwise(_flattened(points))):
        return []
    if way := _search((start.cx, start.cy), (end.cx, end.cy), walls):
        way[0], way[-1] = border(start, way[1]), border(end, way[-2])
    return way


def border(box: Box, towards: Point) -> Point:
    """Return where the line from the centre of `box` to a point outside it leaves the box."""
    dx, dy = towards[0] - box.cx, towards[1] - box.cy
    shares = [size / 2 / abs(step) for size, step in ((box.width, dx), (box.height, dy)) if step]
    share = min(shares, default=0)
    return box.cx + dx * share, box.cy + dy * share


def _sides(box: Box, margin: float) -> _Sides:
    x, y, width, height = box
    return x - margin, y - margin, x + width + margin, y + height + margin


def _overlap(a: _Sides, b: _Sides) -> bool:
    return a[0] <= b[2] and b[0] <= a[2] and a[1] <= b[3] and b[1] <= a[3]


def _flattened(points: Sequence[Point]) -> Sequence[Point]:
    """Return points along a cubic curve, or the two ends of a line."""
    if len(points) == 2:
        return points
    a, b, c, d = (complex(*point) for point in points)
    shares = [(step / 16, 1 - step / 16) for step in range(17)]
    along = [u**3 * a + 3 * u * t * (u * b + t * c) + t**3 * d for t, u in shares]
    return [(point.real, point.imag) for point in along]


def _in_the_way(a: Point, b: Point, walls: Iterable[_Sides]) -> _Sides | None:
    """Return the first wall that the line from `a` to `b` enters, or None."""
    (x, y), dx, dy = a, b[0] - a[0], b[1] - a[1]
    x0, x1, y0, y1 = min(x, b[0]), max(x, b[0]), min(y, b[1]), max(y, b[1])
    nearest, least = None, math.inf
    for wall in walls:
        left, top, right, bottom = wall
        if top < y1 and y0 < bottom and left < x1 and x0 < right:
            across, down = left + right - 2 * x, top + bottom - 2 * y
            # The line enters if it passes the wall's centre more closely than a corner does.
            if abs(across * dy - down * dx) <= (right - left) * abs(dy) + (bottom - top) * abs(dx):
                share = max(
                    ((left if dx > 0 else right) - x) / dx if dx else 0,
                    ((top if dy > 0 else bottom) - y) / dy if dy else 0,
                )
                nearest, least = (wall, share) if share < least else (nearest, least)
    return nearest


def _turns(wall: _Sides, walls: Sequence[_Sides]) -> Iterator[tuple[Point, float]]:
    """Yield a free point off each corner of a wall, with the cost of turning there."""
    left, top, right, bottom = wall
    reach = left - _WIDE, top - _WIDE, right + _WIDE, bottom + _WIDE
    near = [other for other in walls if _overlap(other, reach)]
    for x, east in ((left, -1), (right, 1)):
        for y, south in ((top, -1), (bottom, 1)):
            for room, cost in ((_WIDE, 0), (_NARROW, _SQUEEZE)):
                point = x + east * (room - _CLEARANCE), y + south * (room - _CLEARANCE)
                if not _in_the_way((x + east / 10, y + south / 10), point, near):
                    yield point, cost
                    break


def _search(start: Point, goal: Point, walls: Sequence[_Sides]) -> list[Point]:
    """Return a short way by A*, or none. Only the corners of walls that block a view are tried."""
    turns: dict[_Sides, list[tuple[Point, float]]] = {}
    before: dict[Point, Point] = {}
    tried: set[tuple[Point, Point]] = set()
    waiting = [(0.0, 0.0, start, start)]
    lengths: dict[Point, float] = {}

    def offer(origin: Point, point: Point, cost: float) -> None:
        length = lengths[origin] + math.dist(origin, point) + cost
        heapq.heappush(waiting, (length + _HASTE * math.dist(point, goal), length, point, origin))

    while waiting and goal not in before:
        _, length, point, origin = heapq.heappop(waiting)
        if point in before:
            continue
        if wall := _in_the_way(origin, point, walls):
            if wall not in turns:
                turns[wall] = list(_turns(wall, walls))
            for corner, cost in turns[wall]:
                if (origin, corner) not in tried:
                    tried.add((origin, corner))
                    offer(origin, corner, cost)
        else:
            before[point], lengths[point] = origin, length
            offer(point, goal, 0)
    way = [goal] * (goal in before)
    while way and way[-1] != start:
        way.append(before[way[-1]])
    return way[::-1]
