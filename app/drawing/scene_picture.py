"""The picture of a `Scene`: a synset among its ancestors, hyponyms and other relations."""

from collections.abc import Callable, Collection, Iterator, Sequence

from sensegraph.base.markup import Html, join, tag
from sensegraph.drawing import shapes
from sensegraph.drawing.geometry import Box, around
from sensegraph.drawing.scene import Fan, Scene, Tie, more_label
from sensegraph.drawing.shapes import Href, Picture, no_link
from sensegraph.drawing.theme import relation_hue, tinted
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
    hues = {tie.end: relation_hue(tie.type) for tie in reversed(ties)} | {scene.origin: "accent"}
    shown = set(ties)
    fans = [fan for fan in scene.fans if fan.ties[0] in shown]
    in_fans = {tie for fan in fans for tie in fan.ties}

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
            added=scene.facts[id_].get("added"),
        )

    drawn = join(
        (_tray_edge(scene, fan) for fan in fans if fan.tray),  # under any tray that they pass
        (_fan(scene, fan, more) for fan in fans),
        (_edge(scene, tie) for tie in ties if tie not in in_fans),
        map(node, hues),
    )
    whole = around([*(scene.boxes[id_] for id_ in hues), *(fan.box for fan in fans)])
    return Picture(scene.origin, drawn, whole, _first_sight(scene))


def _first_sight(scene: Scene) -> Box:
    trays = [fan.box for fan in scene.fans if fan.tray]
    return around([scene.boxes[scene.origin], *trays[:1]])


def _word_relations(id_: str, ties: Sequence[Tie]) -> Iterator[str]:
    """Yield a line for each relation between words that ends at a node: `antonym of rise: fall`."""
    for tie in ties:
        if tie.end == id_:
            yield from (f"{tie.name} of {own}: {other}" for own, other in tie.words)


def _edge(scene: Scene, tie: Tie) -> Html:
    start, end, hue = scene.boxes[tie.start], scene.boxes[tie.end], relation_hue(tie.type)
    is_a = tie.type in IS_A
    if tie.maker is None or (tie.start == scene.origin and tie.end in scene.ancestors):
        return shapes.layer_edge(scene.boxes, tie.start, tie.end, hue, is_a=is_a)
    if not tie.forward:
        start, end = end, start
    line = shapes.edge(start, end, hue, upright=True, arrow=is_a, kind="" if is_a else "dotted")
    if not tie.words or (scene.label(tie.start), scene.label(tie.end)) in tie.words:
        return line
    # Both nodes were already there, under other words than those that are related.
    middle = (start.cx + end.cx) / 2, (start.cy + end.cy) / 2
    words = shapes.label(" – ".join(tie.words[0]), *middle, "heading between")
    return join(line, tag("g", words, style=tinted(hue)))


def _tray_edge(scene: Scene, fan: Fan) -> Html:
    """Return the edge from a tray to its node, which leaves the tray at the nearest point."""
    first, box = fan.ties[0], fan.box
    start = scene.boxes[first.start]
    exit_ = box._replace(x=min(max(start.cx, box.x + 16), box.right - 16), width=0)
    return shapes.edge(
        exit_, start, relation_hue(first.type), upright=True, arrow=first.type in IS_A
    )


def _fan(scene: Scene, fan: Fan, more: Callable[[Tie], str | None]) -> Html:
    first, box = fan.ties[0], fan.box
    start, hue = scene.boxes[first.start], relation_hue(first.type)
    if fan.tray:
        parts = [
            shapes.rounded(box, 12, "tray"),
            shapes.label(fan.heading.upper(), box.x + 12, box.y + 19, "heading"),
        ]
    else:
        ends = [*(scene.boxes[tie.end] for tie in fan.ties), *filter(None, [fan.more])]
        x, kind = (box.right - 6, "heading end") if box.x < start.x else (box.x + 6, "heading")
        parts = [shapes.edge(start, end, hue, upright=False, arrow=False) for end in ends]
        parts.append(shapes.label(fan.heading.upper(), x, box.y + 13, kind))
    if fan.more:
        href = more(first)
        parts.append(shapes.node(fan.more, more_label(fan.rest), hue=hue, href=href, kind="more"))
    return tag("g", parts, style=tinted(hue))
