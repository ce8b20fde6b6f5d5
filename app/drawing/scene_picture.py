"""The picture of a `Scene`: a synset among its ancestors, hyponyms and other relations."""

from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from typing import Any

from sensegraph.base.markup import Html, join, tag
from sensegraph.drawing import shapes
from sensegraph.drawing.geometry import Box, around, text_width
from sensegraph.drawing.scene import Fan, Scene, Tie, more_label
from sensegraph.drawing.shapes import Href, Picture, no_link
from sensegraph.drawing.theme import tinted
from sensegraph.graph.schema import IS_A


def picture(
    scene: Scene,
    *,
    hidden: Collection[str] = (),
    selected: str | None = None,
    href: Href = no_link,
    more: Callable[[Tie], str | None] = no_link,
) -> Picture:
    """Return the picture of `scene` without the relations whose names are `hidden`.

    The `selected` synset is outlined. `more` gives the address of a relation's "N more" node.
    """
    ties = scene.visible(hidden)
    hues = {tie.end: tie.hue for tie in reversed(ties)} | {scene.origin: "accent"}
    shown = set(ties)
    fans = [fan for fan in scene.fans if fan.ties[0] in shown]
    in_fans = {tie for fan in fans for tie in fan.ties}
    avoid = [*(scene.boxes[id_] for id_ in hues), *(fan.more for fan in fans if fan.more)]
    avoid += [fan.box if fan.tray else _heading_box(scene, fan) for fan in fans]
    links = shapes.link_numbers([*(tie[:2] for tie in ties), *map(_members, fans)])

    def node(id_: str) -> Html:
        return shapes.node(
            scene.boxes[id_],
            scene.label(id_),
            aside=scene.aside(id_),
            hue=hues[id_],
            href=href(id_),
            kind="solid" if id_ == scene.centre else "selected" if id_ == selected else "",
            data_tip="\n".join([shapes.tip(id_, scene.facts[id_]), *_word_relations(id_, ties)]),
            data_synset=id_,
            data_links=links.get(id_),
            added=scene.facts[id_].get("added"),
        )

    drawn = join(
        (_fan(scene, fan, more, links, avoid) for fan in fans),
        (_tray_edge(scene, fan, avoid) for fan in fans if fan.tray),
        (_edge(scene, tie, avoid) for tie in ties if tie not in in_fans),
        map(node, hues),
    )
    whole = around([*(scene.boxes[id_] for id_ in hues), *(fan.box for fan in fans)])
    trays = [fan.box for fan in fans if fan.tray]
    return Picture(scene.origin, drawn, whole, around([scene.boxes[scene.origin], *trays[:1]]))


def _more_key(fan: Fan) -> str:
    return f"more {fan.ties[0].name} {fan.ties[0].start}"


def _members(fan: Fan) -> list[str]:
    """Return the nodes that arrow keys move among in a fan, with the node that it belongs to."""
    return [fan.ties[0].start, *(tie.end for tie in fan.ties), *[_more_key(fan)] * bool(fan.more)]


def _heading_box(scene: Scene, fan: Fan) -> Box:
    """Return the room that the heading of a side column takes."""
    box, width = fan.box, text_width(fan.heading.upper(), 10.5)
    is_left = box.x < scene.boxes[fan.ties[0].start].x
    return Box(box.right - 6 - width if is_left else box.x + 6, box.y + 5, width, 9)


def _word_relations(id_: str, ties: Sequence[Tie]) -> Iterator[str]:
    """Yield a line for each relation between words that ends at a node: `antonym of rise: fall`."""
    for tie in ties:
        if tie.end == id_:
            yield from (f"{tie.name} of {own}: {other}" for own, other in tie.words)


def _edge(scene: Scene, tie: Tie, avoid: Sequence[Box]) -> Html:
    start, end, hue = scene.boxes[tie.start], scene.boxes[tie.end], tie.hue
    is_a = tie.type in IS_A
    if tie.maker is None or (tie.start == scene.origin and tie.end in scene.ancestors):
        return shapes.layer_edge(scene.boxes, tie.start, tie.end, hue, is_a=is_a, avoid=avoid)
    if not tie.forward:
        start, end = end, start
    kind = "" if is_a else "dotted"
    line = shapes.edge(start, end, hue, upright=True, arrow=is_a, kind=kind, avoid=avoid)
    if not tie.words or (scene.label(tie.start), scene.label(tie.end)) in tie.words:
        return line
    # Both nodes were already there, under other words than those that are related.
    middle = (start.cx + end.cx) / 2, (start.cy + end.cy) / 2
    words = shapes.label(" – ".join(tie.words[0]), *middle, "heading between")
    return join(line, tag("g", words, style=tinted(hue)))


def _tray_edge(scene: Scene, fan: Fan, avoid: Sequence[Box]) -> Html:
    """Return the edge from a tray to its node, which leaves the tray at the nearest point."""
    first, box = fan.ties[0], fan.box
    start = scene.boxes[first.start]
    exit_ = Box(min(max(start.cx, box.x + 16), box.right - 16), box.y, 0, 0)
    inside = Box(box.x, box.y + 3, box.width, box.height - 3)  # which the edge must not cross
    return shapes.edge(
        exit_, start, first.hue, upright=True, arrow=first.type in IS_A, avoid=[*avoid, inside]
    )


def _fan(
    scene: Scene,
    fan: Fan,
    more: Callable[[Tie], str | None],
    links: Mapping[str, str],
    avoid: Sequence[Box],
) -> Html:
    first, box = fan.ties[0], fan.box
    start, hue = scene.boxes[first.start], first.hue
    if fan.tray:
        parts = [
            shapes.rounded(box, 12, "tray"),
            shapes.label(fan.heading.upper(), box.x + 12, box.y + 19, "heading"),
        ]
    else:
        ends = [*(scene.boxes[tie.end] for tie in fan.ties), *filter(None, [fan.more])]
        x, kind = (box.right - 6, "heading end") if box.x < start.x else (box.x + 6, "heading")
        parts = [
            shapes.edge(start, end, hue, upright=False, arrow=False, avoid=avoid) for end in ends
        ]
        parts.append(shapes.label(fan.heading.upper(), x, box.y + 13, kind))
    if fan.more:
        key, text, href = _more_key(fan), more_label(fan.rest), more(first)
        marks: dict[str, Any] = {"data_focus": key, "data_links": links[key]}
        parts.append(shapes.node(fan.more, text, hue=hue, href=href, kind="more", **marks))
    return tag("g", parts, style=tinted(hue))
