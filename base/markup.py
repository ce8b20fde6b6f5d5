"""Building HTML and SVG in which text stays text, whatever characters it holds."""

import html
import math
from collections.abc import Iterable, Mapping


class Html(str):
    """Markup that `tag` built. Any other string is text."""

    __slots__ = ()


def join(*content: object) -> Html:
    """Return `content` as markup: text is escaped, iterables are flattened and None is left out."""
    parts: list[str] = []
    for item in content:
        if isinstance(item, Html):
            parts.append(item)
        elif isinstance(item, Iterable) and not isinstance(item, str):
            parts.append(join(*item))
        elif item is not None:
            parts.append(html.escape(str(item)))
    return Html("".join(parts))


def tag(element: str, /, *content: object, **attributes: object) -> Html:
    """Return an element, as in `tag("p", gloss, class_="sg-muted", data_tip=more)`.

    `data_tip` is shown on hover. An attribute that is None is left out.
    """
    written = "".join(
        f' {name.rstrip("_").replace("_", "-")}="{html.escape(str(value))}"'
        for name, value in attributes.items()
        if value is not None
    )
    return Html(f"<{element}{written}>{join(*content)}</{element}>")


def separated(items: Iterable[object], separator: object = ", ") -> Html:
    """Return `items` as markup, with `separator` between them."""
    return Html(join(separator).join(map(join, items)))


def spaced(lemma: str) -> str:
    """Return a lemma with spaces in place of its underscores."""
    return lemma.replace("_", " ")


def marked(text: str, spans: Iterable[tuple[int, int]]) -> Html:
    """Return `text` with its `spans` highlighted, which must be in order and not overlap."""
    parts: list[str] = []
    done = 0
    for start, end in spans:
        parts += [text[done:start], tag("mark", text[start:end])]
        done = end
    return join(parts, text[done:])


def link(href: str, *content: object, **attributes: object) -> Html:
    """Return a link to a view, which opens without reloading the page."""
    return tag("a", *content, href=href, data_view=True, **attributes)


def shortened(text: str, letters: int = 38) -> str:
    """Return `text`, cut with an ellipsis if it is longer than `letters`."""
    return text if len(text) <= letters else f"{text[: letters - 1]}…"


def number(score: float, places: int = 3) -> str:
    """Return a score as text: ∞, a whole number, or a decimal with so many `places`."""
    if math.isinf(score):
        return "∞"
    return f"{score:,}" if isinstance(score, int) else f"{score:.{places}f}"


def ranking(rows: Mapping[Html, tuple[float, str | None]]) -> Html:
    """Return a list of labels, each with a bar for its value and a remark."""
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
