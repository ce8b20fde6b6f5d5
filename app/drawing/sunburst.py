"""The picture of everything under a synset, as rings of wedges."""

import math
import textwrap
from collections.abc import Iterator

from sensegraph.base.markup import Html, join, shortened, tag
from sensegraph.base.progress import counted
from sensegraph.drawing import shapes, theme
from sensegraph.drawing.geometry import centred, text_width
from sensegraph.drawing.shapes import Href, Picture, no_link
from sensegraph.drawing.theme import tinted
from sensegraph.semantics.browsing.subtrees import Branch

LEAST_SHARE = 1 / 500
"""A thinner wedge could not be pointed at."""

_HUB, _RIM = 52, 254
_RINGS = {1: (_HUB, _RIM), 2: (_HUB, 156, _RIM), 3: (_HUB, 142, 238, _RIM)}


def picture(top: Branch, href: Href = no_link, up: str | None = None) -> Picture:
    """Return the rings under `top`. A wedge leads to `href(synset)`, and the hub to `up`."""
    radii = _RINGS[min(_levels(top), 3)]
    lines = _wrapped(top.synset.label, 2 * _HUB - 12, 2) or [shortened(top.synset.label, 13)]
    hub = [
        tag("path", d=_sector(0, 1, 0, _HUB - 2), class_="body"),
        [shapes.label(line, 0, 14 * (n - len(lines)) + 13, "name") for n, line in enumerate(lines)],
        shapes.label(f"{top.synset.below:,} below", 0, 15 + 3 * len(lines) - 3, "beneath"),
        shapes.own_mark(0, 2 - _HUB) if top.synset.added else None,
    ]
    says = "Up to its hypernym" if up else None
    middle = shapes.group(up, hub, data_tip=says, class_="sg-node solid", style=tinted("accent"))
    drawn = join(_wedges(top, 0, radii, None, href), middle)
    return Picture(f"below {top.synset.id}", drawn, centred(0, 0, 2 * _RIM, 2 * _RIM))


def _levels(branch: Branch) -> int:
    own = min(branch.hyponyms, 1)
    return max((_levels(under) + 1 for under in branch.branches), default=own)


def _wedges(
    parent: Branch,
    start: float,
    radii: tuple[int, ...],
    inherited: str | None,
    href: Href,
) -> Iterator[Html]:
    end = start + parent.share
    ring = "sg-wedge outer" if inherited else "sg-wedge"
    drawn = [branch for branch in parent.branches if branch.share >= LEAST_SHARE]
    for position, branch in enumerate(drawn):
        synset, own = branch.synset, inherited or theme.hue(position)
        size = f"\n{counted(synset.below, 'synset')} below" if synset.below else ""
        yield shapes.group(
            href(synset.id),
            tag("path", d=_sector(start, branch.share, *radii[:2])),
            _label(synset.label, start, branch.share, *radii[:2]),
            _own_mark(start + branch.share / 2, radii[1]) if synset.added else None,
            class_=ring,
            aria_label=synset.label if href(synset.id) else None,
            style=tinted(own),
            data_tip=shapes.tip(synset.id, synset.attributes()) + size,
        )
        if branch.hyponyms and len(radii) > 2:
            yield from _wedges(branch, start, radii[1:], own, href)
        start += branch.share
    if rest := parent.hyponyms - len(drawn):
        yield tag(
            "g",
            tag("path", d=_sector(start, end - start, *radii[:2])),
            _label(f"{rest:,} {'more' if drawn else 'below'}", start, end - start, *radii[:2]),
            class_="sg-wedge rest",
            style=tinted(inherited or "muted"),
        )


def _own_mark(turn: float, radius: float) -> Html:
    return shapes.own_mark(radius * math.sin(turn * math.tau), -radius * math.cos(turn * math.tau))


def _sector(start: float, share: float, inner: float, outer: float) -> str:
    def point(turn: float, radius: float) -> str:
        return f"{radius * math.sin(turn * math.tau):.1f} {-radius * math.cos(turn * math.tau):.1f}"

    # In two halves, since an arc cannot be a whole circle.
    turns = start, start + share / 2, start + share
    out = "".join(f"A{outer} {outer} 0 0 1 {point(turn, outer)}" for turn in turns[1:])
    back = "".join(f"A{inner} {inner} 0 0 0 {point(turn, inner)}" for turn in turns[1::-1])
    return f"M{point(start, outer)}{out}L{point(turns[2], inner)}{back}z"


def _wrapped(text: str, width: float, most: int) -> list[str]:
    """Return `text` in the fewest lines that fit `width`, or none if `most` are not enough."""
    for letters in range(len(text), 3, -1):
        lines = textwrap.wrap(text, letters, break_long_words=False)
        if len(lines) > most:
            break
        if all(text_width(line, 12) <= width for line in lines):
            return lines
    return [text] if most and len(text) <= 3 else []


def _label(text: str, start: float, share: float, inner: float, outer: float) -> Html | None:
    """Return a wedge's label along the radius, or None unless all of it fits."""
    middle = (inner + outer) / 2
    nearest = max(inner, middle - text_width(text, 12) / 2)
    most = min(3, int(share * math.tau * nearest / 11.5))
    if outer - inner < 40 or not most or not (lines := _wrapped(text, outer - inner - 8, most)):
        return None
    degrees = (start + share / 2) * 360
    turn = f"rotate({degrees - 90:.1f}) translate({middle} 0) rotate({180 * (degrees > 180)})"
    rows = [shapes.label(line, 0, 12 * n - 6 * len(lines) + 10, "") for n, line in enumerate(lines)]
    return tag("g", rows, transform=turn)
