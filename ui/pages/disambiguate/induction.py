"""A word's contexts in clusters."""

import streamlit as st

from sensegraph import InputError, Lexicon
from sensegraph.api.learning import Cluster, Induction
from sensegraph.ui import messages, navigation
from sensegraph.ui.pages.disambiguate import parts
from sensegraph.ui.text import Html, counted, show, tag
from sensegraph.ui.theme import hue, tinted


def render(lexicon: Lexicon) -> None:
    with st.container(horizontal=True, vertical_alignment="bottom"):
        word, name, file = parts.word_and_corpus("induce", "plant", "semcor")
        clusters = st.number_input("Clusters", 2, 20, None, placeholder="Best fit", width=150)
        pressed = st.button("Induce", type="primary")
    with st.container():
        found = parts.learnt(
            "induction",
            lexicon,
            pressed,
            lambda: (word, lexicon.induce(word, parts.corpus(name, file), clusters=clusters)),
        )
    if found:
        _results(*found)
    else:
        about = (
            "Groups a word's contexts by meaning, without seeds or labels, and finds the "
            "wordnet's nearest sense for each group."
        )
        show(messages.empty("Which senses does a corpus show?", about))


def _results(word: str, found: Induction) -> None:
    clusters = counted(len(found.clusters), "cluster")
    total = sum(cluster.size for cluster in found.clusters)
    summary = f"{counted(total, 'context')} of “{word}” in {clusters}"
    tried = "\n".join(f"{n} clusters: {score:.3f}" for n, score in found.silhouettes.items())
    quality = f"silhouette {max(found.silhouettes.values()):.3f}"
    if found.agreement is not None:
        quality += f"; adjusted Rand index with the corpus's senses {found.agreement:.2f}"
    with st.container(horizontal=True):
        context = st.text_input(
            "New context", placeholder="Type a new context to assign", label_visibility="collapsed"
        )
        parts.download(f"{word} induced", found.labels)
    assigned = None
    with st.container(), messages.errors_shown():
        if context.strip():
            with messages.progress():
                [label] = found.assign([context])
            if label.sense is None:
                raise InputError(f"The context lacks “{word}”. Type one that holds it.")
            assigned = label.sense
            messages.notice(
                f"Nearest to cluster {assigned}, with a cosine of {label.confidence:.2f}."
            )
    cards = (_card(cluster, cluster.name == assigned) for cluster in found.clusters)
    note = tag("span", quality, class_="sg-muted", data_tip=tried)
    show(
        tag("div", tag("h3", summary), note, class_="sg-spread"),
        tag("div", cards, class_="wsd-cards"),
    )


def _card(cluster: Cluster, is_assigned: bool) -> Html:
    size = tag("span", counted(cluster.size, "context"), class_="sg-muted")
    nearest = cluster.synset and (navigation.term_link(cluster.synset), " ", cluster.definition)
    return tag(
        "article",
        tag("div", tag("strong", f"Cluster {cluster.name}"), size, class_="sg-spread"),
        tag("p", nearest or "The wordnet lacks this word."),
        tag("p", ", ".join(cluster.words), class_="sg-muted"),
        tag("h3", "Typical contexts"),
        parts.concordance(cluster.typical),
        class_="sg-card",
        style=tinted(hue(int(cluster.name) - 1)),
        aria_current="true" if is_assigned else None,
    )
