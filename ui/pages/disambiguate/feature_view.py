"""The collocation and bag-of-words features of the chosen word."""

from functools import partial

import streamlit as st

from sensegraph import Lexicon
from sensegraph.api import Choice
from sensegraph.base.markup import Html, separated, tag
from sensegraph.ui import caching
from sensegraph.ui.display import show
from sensegraph.ui.toolbar import download_records


def features_view(lexicon: Lexicon, text: str, chosen: Choice) -> None:
    """Show the features as tables, with buttons that save them."""
    work = partial(lexicon.context_features, text, chosen.id)
    found = caching.kept("features", lexicon, (text, chosen.id), work)
    records = [dict(zip(found.columns, row, strict=True)) for row in found.to_numpy()]
    values: dict[str, list[str]] = {}
    for record in records:
        values.setdefault(record["feature"], []).append(record["value"])
    window = [
        ("0", values["form"][0], "")
        if name == "form"
        else (name.removeprefix("word "), values[name][0], values[name.replace("word", "tag")][0])
        for name in values
        if name.startswith(("form", "word"))
    ]
    window.sort(key=lambda row: int(row[0]))
    positions, words, tags = zip(*window, strict=True)
    collocation = tag(
        "table",
        tag("tr", (tag("th", each, scope="col") for each in ("Position", *positions))),
        _row("Word", *(tag("mark", w) if at == "0" else w for at, w, _ in window)),
        _row("Tag", *tags),
        _row("Pairs", [tag("div", pair) for pair in values["pair"]], colspan=len(words)),
    )
    bag = separated(values.get("nearby", ["The sentence has no other content word."]))
    sections = [
        tag("h3", "Collocation features"),
        tag("p", "What stands at each position around the word.", class_="sg-muted"),
        tag("div", collocation, class_="sg-scroll", tabindex=0),
        tag("h3", "Bag of words"),
        tag("p", "The base forms of the other content words, in any position.", class_="sg-muted"),
        tag("table", _row("Nearby", bag)),
        tag("p", "Naive Bayes and the decision list decide by these.", class_="sg-muted"),
    ]
    show(tag("div", sections, class_="sg-card wsd-features"))
    with st.container(horizontal=True):
        download_records("features", list(found.columns), lambda: records)


def _row(title: str, *cells: object, **attributes: object) -> Html:
    return tag("tr", tag("th", title, scope="row"), (tag("td", c, **attributes) for c in cells))
