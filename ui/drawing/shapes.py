"""Nodes, edges and the frame of a picture. Only `path` and `text`, which the PNG export draws."""

import math
import zlib
from collections.abc import Mapping
from typing import Any

from sensegraph import PARTS_OF_SPEECH
from sensegraph.api.browsing import word_class
from sensegraph.ui import theme
from sensegraph.ui.downloads import file_stem
from sensegraph.ui.drawing.space import Box, shortened, text_width
from sensegraph.ui.navigation import link
from sensegraph.ui.text import Html, tag
from sensegraph.ui.theme import tinted

NODE_HEIGHT = 22

_HUES = {
    "HYPERNYM": "accent",
    "INSTANCE_HYPERNYM": "sky",
    "PART_MERONYM": "teal",
    "MEMBER_MERONYM": "green",
    "SUBSTANCE_MERONYM": "olive",
    "ENTAILMENT": "teal",
    "CAUSE": "rust",
    "SIMILAR_TO": "sky",
    "ATTRIBUTE": "purple",
    "ANTONYM": "rose",
    "DERIVATION": "amber",
    "PERTAINYM": "olive",
    "PARTICIPLE": "green",
    "ALSO_SEE": "slate",
    "VERB_GROUP": "purple",
    "TOPIC_DOMAIN": "pink",
    "REGION_DOMAIN": "rust",
    "USAGE_DOMAIN": "brown",
}
"""Two relations share a colour only if they seldom meet at one synset."""


def relation_hue(type_: str) -> str:
    return _HUES.get(type_) or theme.hue(zlib.crc32(type_.encode()))


def pos_name(pos: str) -> str:
    return PARTS_OF_SPEECH.get(word_class(pos), pos)


def tip(id_: str, attributes: Mapping[str, Any]) -> str:
    """What a synset says on hover."""
    lemmas = attributes.get("lemmas")
    return f"{id_}{f' · {lemmas}' if lemmas else ''}\n{attributes.get('definition', '')}"


def label(text: str, x: float, y: float, kind: str, **attributes: object) -> Html:
    return tag("text", text, x=f"{x:.1f}", y=f"{y:.1f}", class_=kind, **attributes)


def rounded(box: Box, radius: float, kind: str) -> Html:
    r = min(radius, box.height / 2)
    across, down = round(box.width - 2 * r, 1), box.height - 2 * r
    arc = f"a{r} {r} 0 0 1"
    outline = (
        f"M{box.x + r:.1f} {box.y:.1f}h{across}{arc} {r} {r}v{down}{arc} -{r} {r}"
        f"h-{across}{arc} -{r} -{r}v-{down}{arc} {r} -{r}z"
    )
    return tag("path", d=outline, class_=kind)


def node_width(text: str, aside: str = "", beneath: str = "") -> float:
    line = text_width(shortened(text)) + (text_width(aside, 11) + 6 if aside else 0)
    return round(max(line * 1.03, text_width(beneath, 11.5)) + 20)


def node(
    box: Box,
    text: str,
    *,
    hue: str,
    href: str | None,
    aside: str = "",
    beneath: str = "",
    kind: str = "",
    **attributes: object,
) -> Html:
    """`aside` follows the text, and `beneath` is a second line, both in small print."""
    shift = (text_width(aside, 11) + 6) / 2 if aside else 0
    parts = [
        rounded(box, 9 if beneath else 11, "body"),
        label(shortened(text), box.cx - shift, box.cy + (-2.5 if beneath else 4.3), "name"),
        label(aside, box.right - 9, box.cy + 4.3, "aside") if aside else None,
        label(beneath, box.cx, box.cy + 11.5, "beneath") if beneath else None,
    ]
    attributes |= {"class_": f"sg-node {kind}", "style": tinted(hue)}
    return link(href, parts, **attributes) if href else tag("g", parts, **attributes)


def edge(start: Box, end: Box, hue: str, *, upright: bool, arrow: bool, kind: str = "") -> Html:
    """A curve between the facing sides of two boxes: if `upright`, their top and bottom."""
    above, east = end.cy < start.cy, end.cx > start.cx
    side_by_side = end.x > start.right + 8 or end.right < start.x - 8
    stacked = end.bottom < start.y or end.y > start.bottom
    if stacked and (upright or not side_by_side):
        y0, y1 = (start.y, end.bottom) if above else (start.bottom, end.y)
        middle = (y0 + y1) / 2
        points = [(start.cx, y0), (start.cx, middle), (end.cx, middle), (end.cx, y1)]
    else:
        x0, x1 = (start.right, end.x) if east else (start.x, end.right)
        bend = x1 - math.copysign(min(abs(x1 - x0) / 2, 34), x1 - x0)
        points = [(x0, start.cy), (bend, start.cy), (bend, end.cy), (x1, end.cy)]
    return curve(points, hue, arrow=arrow, kind=kind)


def arrow(start: Box, end: Box, hue: str) -> Html:
    """A straight one, from border to border."""
    dx, dy = end.cx - start.cx, end.cy - start.cy

    def border(box: Box, sign: int) -> tuple[float, float]:
        reach = sign / max(abs(dx) / (box.width / 2), abs(dy) / (box.height / 2))
        return box.cx + dx * reach, box.cy + dy * reach

    return curve([border(start, 1), border(end, -1)], hue, arrow=True)


def curve(points: list[tuple[float, float]], hue: str, *, arrow: bool, kind: str = "") -> Html:
    """A cubic through its four control `points`, or a line between two."""
    pairs = [f"{x:.1f} {y:.1f}" for x, y in points]
    way = f"M{pairs[0]}{'C' if len(points) == 4 else 'L'}{' '.join(pairs[1:])}"
    parts = [tag("path", d=way, class_="line")]
    if arrow:
        (x0, y0), (x, y) = points[-2:]
        turn = f"translate({x:.1f} {y:.1f}) rotate({math.degrees(math.atan2(y - y0, x - x0)):.0f})"
        parts.append(tag("path", d="M0 0l-5.5 -3.3v6.6z", transform=turn, class_="head"))
    return tag("g", parts, class_=f"sg-edge {kind}", style=tinted(hue))


def picture(
    *shapes: object,
    name: str,
    box: Box,
    scene: str | None = None,
    reveal: Box | None = None,
    **attributes: object,
) -> Html:
    """A frame that pans and zooms. While `scene` stays the same, so does the view of it.

    `reveal` is what must be in sight if the whole is too large to read. It is brought into
    sight again, and `data_centre` to the middle, whenever `data_aim` changes.
    """
    tools = (("in", "+", "Zoom in"), ("out", "−", "Zoom out"), ("fit", "Fit", "Show all"))
    buttons = [
        tag("button", text, data_tool=tool, aria_label=says, data_tip=says)
        for tool, text, says in (*tools, ("png", "PNG", "Save as PNG"))
    ]
    return tag(
        "div",
        tag("svg", tag("g", *shapes), role="group", aria_label=name),
        tag("div", buttons, class_="sg-tools"),
        class_="sg-picture",
        data_name=file_stem(name),
        data_scene=scene or f"{name} {box}",
        data_box=box,
        data_reveal=reveal or box,
        **attributes,
    )
