"""Showing text as text. Glosses and users' words hold `*`, `$`, backticks and angle brackets."""

import html
import re
from collections.abc import Iterable

import streamlit as st

from sensegraph.base.progress import counted as counted


class Html(str):
    """Markup that `tag` built. Any other string is text."""

    __slots__ = ()


def join(*content: object) -> Html:
    """Strings and numbers are escaped, iterables are flattened, and None is left out."""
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
    """An element: `tag("p", gloss, class_="sg-muted", data_tip=more)`.

    `data_tip` is shown on hover. An attribute that is None is left out.
    """
    written = "".join(
        f' {name.rstrip("_").replace("_", "-")}="{html.escape(str(value))}"'
        for name, value in attributes.items()
        if value is not None
    )
    return Html(f"<{element}{written}>{join(*content)}</{element}>")


def separated(items: Iterable[object], separator: object = ", ") -> Html:
    return Html(join(separator).join(map(join, items)))


def show(*content: object) -> None:
    """Put text and `tag`s on the page."""
    st.html(tag("div", *content, class_="sg"))


def plain(text: object) -> str:
    """For where Streamlit reads Markdown: labels, captions, `st.error` and the like."""
    # Links, emoji and arrows are found after escapes are undone; a word joiner hides them.
    guarded = re.sub(r"[:@]|www(?=\.)|[-<>](?=[-=>])", "\\g<0>\u2060", str(text), flags=re.I)
    return re.sub(r"[!-/:-@\[-`{-~]", r"\\\g<0>", guarded)


def spaced(lemma: str) -> str:
    return lemma.replace("_", " ")


def marked(text: str, spans: Iterable[tuple[int, int]]) -> Html:
    """`text` with stretches highlighted. They come in order and do not overlap."""
    parts: list[str] = []
    done = 0
    for start, end in spans:
        parts += [text[done:start], tag("mark", text[start:end])]
        done = end
    return join(parts, text[done:])
