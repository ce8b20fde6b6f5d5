"""Scores as text, and as a list with bars."""

import math
from collections.abc import Mapping

from sensegraph.ui.text import Html, show, tag


def number(score: float, places: int = 3) -> str:
    if math.isinf(score):
        return "∞"
    return f"{score:,}" if isinstance(score, int) else f"{score:.{places}f}"


def ranking(rows: Mapping[Html, tuple[float, str | None]]) -> Html:
    """Labels, each with a bar for its value and a remark."""
    finite = [abs(value) for value, _ in rows.values() if math.isfinite(value)]
    largest = max(finite, default=0) or 1
    lines = []
    for label, (value, remark) in rows.items():
        width = f"width:{min(abs(value) / largest, 1):.0%}"
        lines.append(
            tag(
                "div",
                tag("span", label),
                tag("div", tag("i", style=width, class_="against" if value < 0 else None)),
                tag("b", number(value, 3 if largest >= 0.1 else 4)),
                tag("small", remark, data_tip=remark if len(remark or "") > 40 else None),
            )
        )
    return tag("div", lines, class_="sg-ranking")


def panel(title: str, explanation: str, content: object) -> None:
    """A card for a ranking."""
    about = tag("p", explanation, class_="sg-muted")
    show(tag("section", tag("h2", title), about, content, class_="sg-card sg-panel"))
