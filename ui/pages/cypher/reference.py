"""What is at hand beside the editor: the gallery, the schema and the history."""

from collections.abc import Iterator, Sequence

import streamlit as st

from sensegraph.api.querying import Example, Schema
from sensegraph.ui.drawing.shapes import relation_hue
from sensegraph.ui.drawing.space import shortened
from sensegraph.ui.navigation import address, link
from sensegraph.ui.queries import as_typed
from sensegraph.ui.text import Html, show, tag
from sensegraph.ui.theme import tinted

Typed = tuple[str, str]
"""A query and its parameters, as in the editor."""


def render(
    gallery: Sequence[Example], schema: Schema, history: Sequence[Typed], present: Typed
) -> None:
    def opener(typed: Typed, *content: object) -> Html:
        href = address("cypher", query=typed[0], parameters=typed[1])
        return link(href, *content, aria_current="true" if typed == present else None)

    lists = {
        "Gallery": [
            opener(
                as_typed(example.query), tag("strong", example.title), tag("p", example.description)
            )
            for example in gallery
        ],
        "Schema": list(_schema(schema)),
        "History": [
            opener(typed, tag("code", shortened(" ".join(" ".join(typed).split()), 160)))
            for typed in history
        ],
    }
    for tab, items in zip(st.tabs(list(lists)), lists.values(), strict=True):
        with tab:
            show(tag("div", items, class_="sg-reference sg-scroll"))


def _schema(schema: Schema) -> Iterator[Html]:
    def row(name: Html, count: int, about: str) -> Html:
        top = tag("div", name, tag("small", f"{count:,}"), class_="sg-spread")
        return tag("div", top, tag("p", about))

    yield tag("h3", "Nodes")
    for node in schema.labels:
        yield row(tag("strong", f":{node.label}"), node.count, ", ".join(node.properties))
    yield tag("h3", "Relationships")
    for kind in schema.relationships:
        name = tag("strong", f":{kind.type}", style=tinted(relation_hue(kind.type)))
        backwards = f"; backwards, {kind.inverse}" * (
            kind.inverse not in (kind.name, f"{kind.name} (inverse)")
        )
        yield row(name, kind.count, f"{kind.start} → {kind.end}: {kind.name}{backwards}")
