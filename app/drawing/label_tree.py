"""The picture of the tree over a user's labels, with its root at the left."""

from sensegraph.base.markup import join
from sensegraph.drawing import shapes, theme
from sensegraph.drawing.geometry import Box, around
from sensegraph.drawing.shapes import NODE_HEIGHT, Href, Picture, no_link
from sensegraph.graph.schema import ROOT
from sensegraph.semantics.linking.tree import TreeNode

_PITCH, _GAP = NODE_HEIGHT + 5, 30


def picture(root: TreeNode, href: Href = no_link, most: int | None = None) -> Picture:
    """Return the picture of a tree, or of the `most` nodes that have the most labels below them."""
    nodes = [node for node, _, _ in root.walk()]
    drawn = {node.synset for node in sorted(nodes, key=lambda node: -node.count)[:most]}
    heads = dict.fromkeys(node.group for node in nodes if node.group)
    hues = {head: theme.hue(at) for at, head in enumerate(heads)}
    boxes: dict[str, Box] = {}
    edges, marks, rows = [], [], 0

    def hue(node: TreeNode) -> str:
        return hues.get(node.group or "", "accent" if node.labels else "muted")

    def place(node: TreeNode, x: float) -> Box:
        nonlocal rows
        children = [child for child in node.children if child.synset in drawn]
        hidden = sum(child.count for child in node.children if child.synset not in drawn)
        text = ", ".join(node.labels) or node.name
        aside = f"+{hidden:,} more" if hidden else node.synset * bool(node.labels)
        width = shapes.node_width(text, aside)
        below = [place(child, x + width + _GAP) for child in children]
        y = (below[0].y + below[-1].y) / 2 if below else rows * _PITCH
        rows += not below
        box = boxes[node.synset] = Box(x, y, width, NODE_HEIGHT)
        for child, end in zip(children, below, strict=True):
            middle = box.right + _GAP / 2
            way = [(box.right, box.cy), (middle, box.cy), (middle, end.cy), (end.x, end.cy)]
            edges.append(shapes.curve(way, hue(child), arrow=False))
        is_head = node.group == node.synset
        facts = {"lemmas": ", ".join(node.labels), "definition": node.definition}
        mark = shapes.node(
            box,
            text,
            hue=hue(node),
            href=None if node.synset == ROOT else href(node.synset),
            aside=aside,
            kind="selected" if is_head else "" if node.labels else "faint",
            data_tip=shapes.tip(node.synset, facts),
            data_synset=node.synset,
        )
        marks.append(mark)
        return box

    top = place(root, 0)
    return Picture("Tree of labels", join(edges, marks), around(boxes.values()), top)
