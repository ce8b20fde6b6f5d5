"""The picture of the schema: the labels in a column, and the relationship types between them."""

from sensegraph.base.markup import Html, join, shortened, tag
from sensegraph.drawing import shapes
from sensegraph.drawing.geometry import Box, centred
from sensegraph.drawing.network import label_hue
from sensegraph.drawing.shapes import Picture
from sensegraph.drawing.theme import tinted
from sensegraph.graph.console.overview import Schema

_FIRST = ("Word", "Sense", "Synset")
_PITCH, _WIDTH, _HEIGHT, _LINE = 76, 92, 34, 12


def picture(schema: Schema) -> Picture:
    """Return the picture. Each arrow names its commonest types, and all of them on hover."""
    order = {label: at for at, label in enumerate(_FIRST)}
    labels = sorted(schema.labels, key=lambda node: order.get(node.label, len(order)))
    boxes = {n.label: centred(0, at * _PITCH, _WIDTH, _HEIGHT) for at, n in enumerate(labels)}
    between: dict[tuple[str, str], list[str]] = {}
    for kind in schema.relationships:
        if kind.start in boxes and kind.end in boxes:
            between.setdefault((kind.start, kind.end), []).append(kind.type)
    parts, lines_taken, left = [], dict[float, int](), -_WIDTH / 2 - 4
    for (start, end), types in between.items():
        a, b = boxes[start], boxes[end]
        names = types if len(types) <= 3 else [*types[:2], f"and {len(types) - 2} more"]
        if a == b:
            out = a.right + 26
            points = [(a.right, a.cy - 8), (out, a.y - 4), (out, a.bottom + 4), (a.right, a.cy + 8)]
            x, y = out - 2, a.cy + 4 - _LINE * (len(names) - 1) / 2
        else:
            if len(types) > 1:
                names = [f"{types[0]} and {len(types) - 1} more"]
            lower = max(a.y, b.y)
            if abs(a.y - b.y) == _PITCH:
                x = -14 if a.y < b.y else -26
                points = [(x, a.bottom), (x, b.y)] if a.y < b.y else [(x, a.y), (x, b.bottom)]
                y = lower - 17 - _LINE * (a.y > b.y and (end, start) in between)
            else:  # It passes other labels on their left, and is named under its lower end.
                out = a.x - 8 * abs(a.y - b.y) / _PITCH - 10
                points, left = [(a.x, a.cy), (out, a.cy), (out, b.cy), (b.x, b.cy)], min(left, out)
                names = [f"{names[0]} {f'→ {end}' if a.y > b.y else f'← {start}'}"]
                taken = lines_taken[lower] = lines_taken.get(lower, 0) + 1
                y = lower + _LINE * taken
            x = -6 if len(points) == 2 else a.right + 6
        about = f"{start} → {end}\n{', '.join(types)}"
        arrow = shapes.curve(points, "slate", arrow=True, kind="strong")
        parts.append(tag("g", arrow, _lines(names, x, y), data_tip=about, style=tinted("slate")))
    for node in labels:
        count, about = f"{node.count:,}", ", ".join(node.properties)
        box, hue = boxes[node.label], label_hue(node.label)
        parts.append(
            shapes.node(box, node.label, hue=hue, href=None, beneath=count, data_tip=about)
        )
    height = _PITCH * (len(labels) - 1) + _HEIGHT + 12
    return Picture("The schema", join(parts), Box(left, -_HEIGHT / 2 - 6, 215 - left, height))


def _lines(names: list[str], x: float, y: float) -> list[Html]:
    return [
        shapes.label(shortened(name, 28), x, y + at * _LINE, "heading")
        for at, name in enumerate(names)
    ]
