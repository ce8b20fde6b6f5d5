"""Rectangles, the width of a label, and the search for free room."""

import unicodedata
from collections.abc import Callable, Iterable, Sequence
from functools import cache
from typing import NamedTuple

# The widths of letters in Streamlit's font, Source Sans, in ems. A server cannot ask the browser.
_WIDTHS = {
    **dict.fromkeys("ijlI.,:;'|!· ", 0.25),
    **dict.fromkeys("ftr()-/", 0.34),
    **dict.fromkeys("csvxyzk", 0.46),
    **dict.fromkeys("mwMW…", 0.8),
}


class Box(NamedTuple):
    """A rectangle by its top left corner and size, in pixels. `cx` and `cy` are its centre."""

    x: float
    y: float
    width: float
    height: float

    @property
    def right(self) -> float:
        return self.x + self.width

    @property
    def bottom(self) -> float:
        return self.y + self.height

    @property
    def cx(self) -> float:
        return self.x + self.width / 2

    @property
    def cy(self) -> float:
        return self.y + self.height / 2

    def moved(self, dx: float, dy: float) -> "Box":
        return Box(self.x + dx, self.y + dy, self.width, self.height)

    def __str__(self) -> str:
        return " ".join(f"{length:.0f}" for length in self)


def centred(cx: float, cy: float, width: float, height: float) -> Box:
    """Return the box of this size whose centre is at (`cx`, `cy`)."""
    return Box(cx - width / 2, cy - height / 2, width, height)


def around(boxes: Iterable[Box]) -> Box:
    """Return the smallest box that holds all of `boxes`."""
    lefts, tops, rights, bottoms = zip(*((b.x, b.y, b.right, b.bottom) for b in boxes), strict=True)
    return Box(min(lefts), min(tops), max(rights) - min(lefts), max(bottoms) - min(tops))


@cache
def _letter_width(letter: str) -> float:
    if unicodedata.east_asian_width(letter) in "WF":
        return 1.05
    return _WIDTHS.get(letter, 0.63 if letter.isupper() or not letter.isascii() else 0.535)


def text_width(text: str, size: float = 13) -> float:
    """Return an estimate of the pixels that `text` takes at a font `size`."""
    return size * sum(map(_letter_width, text))


@cache
def _offsets(sideways_cost: float) -> list[tuple[int, int]]:
    grid = [(dx, dy) for dx in range(-900, 901, 15) for dy in range(-780, 781, 10)]
    return sorted(grid, key=lambda step: (step[0] * sideways_cost) ** 2 + step[1] ** 2)


def nearest_free(
    taken: Sequence[Box],
    candidates: Callable[[int, int], Iterable[Box]],
    *,
    sideways_cost: float = 1,
    gap: float = 6,
) -> Box:
    """Return the first of `candidates(dx, dy)` that touches no box, trying small offsets first."""
    sides = [(box.x - gap, box.y - gap, box.right + gap, box.bottom + gap) for box in taken]
    for dx, dy in _offsets(sideways_cost):
        for box in candidates(dx, dy):
            x, y, right, bottom = box.x, box.y, box.right, box.bottom
            for at, side in enumerate(sides):
                if x < side[2] and side[0] < right and y < side[3] and side[1] < bottom:
                    sides[0], sides[at] = side, sides[0]  # likely to block the next one too
                    break
            else:
                return box
    box = next(iter(candidates(1, 0)))
    return box._replace(x=around(taken).right + 40)
