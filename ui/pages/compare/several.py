"""The common subsumer of several terms."""

import re

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from sensegraph import Lexicon
from sensegraph.ui import downloads, interactive, messages, navigation
from sensegraph.ui.drawing import routes
from sensegraph.ui.navigation import term_link
from sensegraph.ui.pages.compare import scores
from sensegraph.ui.queries import show_cypher
from sensegraph.ui.text import show, tag

MOST_DRAWN = 40


def render(
    lexicon: Lexicon, ic: str, left: DeltaGenerator, bar: DeltaGenerator, right: DeltaGenerator
) -> None:
    with left:
        label = "Terms, separated by commas"
        text = navigation.text_field(label, "terms", ", ".join(lexicon.example_words))
    terms = [term.strip() for term in re.split(r"[,;\t\n]", text) if term.strip()]
    with right, messages.errors_shown():
        found = lexicon.lcs(*terms)
        if found.lcs is None:
            show(messages.empty("No common subsumer", found.note))
            return
        drawn = found.synsets[:MOST_DRAWN]
        ways = lexicon.routes(drawn, found.lcs, ic=ic)
        read = lexicon.synsets([*drawn, found.lcs])
        title = tag("h2", term_link(found.lcs) if found.lcs in read else found.lcs)
        about = ways.graph.nodes[found.lcs]["definition"]
        with st.container(key="sg-working", gap="xsmall"):
            show(tag("header", title, tag("p", about, class_="sg-muted")))
            picture = routes.picture(ways, found.lcs)
            interactive.show(tag("div", picture, class_="sg-routes tall"), key="working")
        with left:
            if len(terms) > MOST_DRAWN:
                messages.notice(f"Of {len(terms):,} terms, the first {MOST_DRAWN} are shown.")
            show(scores.definitions(read[id_] for id_ in drawn))
        with bar:
            downloads.graph(found.lcs, lambda: ways.graph)
            subsumer = {"Common subsumer": found.query} if found.query else {}
            show_cypher(subsumer | {"Routes": ways.query})
