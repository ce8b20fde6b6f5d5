"""Bootstrapping, round by round."""

import streamlit as st

from sensegraph import Lexicon
from sensegraph.api.learning import THRESHOLD, Bootstrapping, Round, read_seeds
from sensegraph.ui import messages, navigation
from sensegraph.ui.pages.disambiguate import parts
from sensegraph.ui.text import Html, counted, show, tag
from sensegraph.ui.theme import hue, tinted

_LINES = 4


def render(lexicon: Lexicon) -> None:
    with st.container(horizontal=True, vertical_alignment="bottom"):
        word, name, file = parts.word_and_corpus("bootstrap", "line", "senseval")
        seeds = st.text_input(
            "Seeds",
            "phone=telephone,phone; product=product,sell",
            help="SENSE=WORD,WORD for each sense, with semicolons between. A synset alone takes "
            "its seeds from its gloss; with nothing here, the word's first two synsets do.",
        )
        threshold = st.number_input("Threshold", 0.5, 0.999, THRESHOLD, 0.01, width=130)
        pressed = st.button("Bootstrap", type="primary")
    with st.container():
        named = read_seeds(seeds.split(";"))
        only = name != "file" and st.checkbox(
            "Keep only the contexts that the corpus gives these senses", value=name == "senseval"
        )
        found = parts.learnt(
            "bootstrapping",
            lexicon,
            pressed,
            lambda: lexicon.bootstrap(
                word,
                parts.corpus(name, file),
                named,
                threshold=threshold,
                only=named if only else (),
            ),
        )
    if found:
        _results(found)
    else:
        about = (
            "Yarowsky's algorithm labels the contexts that hold a seed, learns rules from them, "
            "labels more, and goes on until nothing changes. It needs no labelled examples."
        )
        show(messages.empty("How far do a few seeds go?", about))


def _results(found: Bootstrapping) -> None:
    asked = (r for r in found.rounds if str(r.number) == st.query_params.get("round"))
    chosen = next(asked, found.rounds[-1])
    total = sum(label.sense is not None for label in found.labels)
    rounds = counted(len(found.rounds) - 1, "round")
    summary = f"{counted(total, 'context')} of “{found.classifier.word}”, {rounds}"
    if found.accuracy is not None:
        summary += f"; {found.accuracy:.1%} agree with the corpus's own senses"
    columns = [_column(round_, total, round_ is chosen) for round_ in found.rounds]
    title = f"Round {chosen.number}: {chosen.coverage:.1%} labelled, {chosen.changed:,} changed"
    show(
        tag("div", tag("h3", title), tag("span", summary, class_="sg-muted"), class_="sg-spread"),
        tag("nav", columns, class_="wsd-rounds", aria_label="Rounds"),
        tag("div", (_sense(found, chosen, sense) for sense in chosen.sizes), class_="wsd-cards"),
    )
    with st.container(horizontal=True):
        parts.download(f"{found.classifier.word} bootstrapped", found.labels)


def _column(round_: Round, total: int, is_chosen: bool) -> Html:
    shares = [
        tag("i", style=f"{tinted(hue(at))};height:{size / total:.2%}")
        for at, size in enumerate(round_.sizes.values())
    ]
    return navigation.link(
        navigation.changed(round=str(round_.number)),
        shares,
        aria_label=f"Round {round_.number}",
        aria_current="true" if is_chosen else None,
        data_tip=f"Round {round_.number}: {round_.coverage:.1%} labelled",
    )


def _sense(found: Bootstrapping, round_: Round, sense: str) -> Html:
    rules = [
        tag(
            "div",
            tag("span", rule.feature),
            tag("span", f"{rule.right:,} of {rule.examples:,}", class_="sg-muted"),
            class_="sg-spread",
        )
        for rule in round_.rules
        if rule.sense == sense
    ]
    labels = [label for label in found.labels if label.sense == sense]
    size = tag("span", counted(round_.sizes[sense], "context"), class_="sg-muted")
    return tag(
        "article",
        tag("div", tag("strong", sense), size, class_="sg-spread"),
        tag("h3", "Strongest rules" if round_.number else "Seeds"),
        rules,
        tag("h3", "Some contexts, as finally labelled"),
        parts.concordance(labels[:: len(labels) // _LINES or 1][:_LINES]),
        class_="sg-card",
        style=tinted(hue(list(round_.sizes).index(sense))),
    )
