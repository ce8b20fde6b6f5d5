"""Turning a picture's shapes into SVG that any program can read.

The explorer styles its shapes with CSS variables and `color-mix`, which only browsers know. Here
the rules of `shapes.css` become attributes of each shape, in the light theme's colours.
"""

import re
from functools import cache
from pathlib import Path
from xml.etree import ElementTree

from sensegraph.drawing.geometry import Box, text_width
from sensegraph.drawing.theme import COLOURS

_FONTS = "'Source Sans 3', Calibri, Carlito, 'Liberation Sans', Arial, sans-serif"
_SHORT_TEXT = 5
"""A text of so few letters fits in any font."""
_NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
_MIX = re.compile(r"color-mix\(in srgb, #(\w{6}) (\d+)%, #(\w{6})\)")

_Names = frozenset[str]
"""An element's tag and classes, or those that one part of a selector asks for."""


def plain_svg(shapes: str, view: Box, name: str) -> str:
    """Return an SVG document that shows the part `view` of some shapes."""
    root = ElementTree.Element(
        "svg",
        {
            "xmlns": "http://www.w3.org/2000/svg",
            "viewBox": str(view),
            "width": f"{view.width:.0f}",
            "height": f"{view.height:.0f}",
            "role": "img",
            "aria-label": _NOT_XML.sub(" ", name),
            "font-family": _FONTS,
        },
    )
    sides = zip(Box._fields, str(view).split(), strict=True)
    ElementTree.SubElement(root, "rect", dict(sides), fill=COLOURS["page"][0])
    root.append(ElementTree.fromstring(f'<g class="sg-drawing">{_NOT_XML.sub(" ", shapes)}</g>'))
    _apply_styles(root[-1], [], "accent")
    return ElementTree.tostring(root, encoding="unicode")


def _apply_styles(element: ElementTree.Element, above: list[_Names], hue: str) -> None:
    names = frozenset([element.tag, *element.attrib.pop("class", "").split()])
    if tinted := re.search(r"--hue:var\(--sg-(\w+)", element.attrib.pop("style", "")):
        hue = tinted[1]
    for (*outer, own), declarations in _rules():
        if own <= names and all(any(part <= its for its in above) for part in outer):
            element.attrib |= {key: _resolved(value, hue) for key, value in declarations}
    if element.tag == "text" and len(element.text or "") > _SHORT_TEXT:
        # The layout allowed for Source Sans. A reader without it may take a much wider font.
        width = text_width(element.text or "", float(element.get("font-size", 13)))
        element.attrib |= {"textLength": f"{1.05 * width:.0f}", "lengthAdjust": "spacingAndGlyphs"}
    for child in element:
        _apply_styles(child, [*above, names], hue)
    if tip := element.attrib.pop("data-tip", None):
        ElementTree.SubElement(element, "title").text = tip


@cache
def _rules() -> list[tuple[list[_Names], list[tuple[str, str]]]]:
    """Return each selector with its declarations. In `shapes.css`, a later rule is the stronger."""
    css = Path(__file__).with_name("shapes.css").read_text(encoding="utf-8")
    return [
        (
            [frozenset(filter(None, part.split("."))) for part in selector.split()],
            re.findall(r"([\w-]+):\s*([^;]+);", body),
        )
        for selectors, body in re.findall(r"([^{}]+)\{([^}]*)\}", css)
        for selector in selectors.split(",")
    ]


@cache
def _resolved(value: str, hue: str) -> str:
    """Return a CSS value with its variables and mixtures worked out, and with no units."""
    value = re.sub(r"var\(--(?:hue|sg-(\w+))\)", lambda its: COLOURS[its[1] or hue][0], value)
    if mix := _MIX.fullmatch(value):
        share, pairs = int(mix[2]) / 100, zip(*map(bytes.fromhex, mix.group(1, 3)), strict=True)
        return "#" + bytes(round(a * share + b * (1 - share)) for a, b in pairs).hex()
    return value.replace("px", "")
