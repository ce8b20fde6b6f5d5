"""Learning a word's senses from a corpus: the Bootstrap view and the Induce view."""

from collections.abc import Callable, Sequence
from typing import BinaryIO, TypeVar

import streamlit as st

from sensegraph import InputError, Lexicon
from sensegraph.api import (
    THRESHOLD,
    Bootstrapping,
    Cluster,
    Induction,
    Label,
    Round,
    as_text,
    collecting_notes,
    counted,
    label_table,
    read_seeds,
)
from sensegraph.base.markup import Html, link, tag
from sensegraph.drawing.theme import hue, tinted
from sensegraph.ui import caching, messages, navigation
from sensegraph.ui.display import show
from sensegraph.ui.toolbar import download_table

_LINES = 4
T = TypeVar("T")

_CORPORA = {"senseval": "Senseval", "semcor": "SemCor", "file": "Your file"}


def bootstrap_view(lexicon: Lexicon) -> None:
    """Show how a word's contexts are labelled from a few seeds, round by round."""
    with st.container(horizontal=True, vertical_alignment="bottom"):
        word, name, file = _word_and_corpus("bootstrap", "line", "senseval")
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
        found = _learnt(
            "bootstrapping",
            lexicon,
            pressed,
            lambda: lexicon.bootstrap(
                word,
                _chosen_corpus(name, file),
                named,
                threshold=threshold,
                only=named if only else (),
            ),
        )
    if found:
        _show_rounds(found)
    else:
        about = (
            "Yarowsky's algorithm labels the contexts that hold a seed, learns rules from them, "
            "labels more, and goes on until nothing changes. It needs no labelled examples."
        )
        show(messages.empty("How far do a few seeds go?", about))


def _show_rounds(found: Bootstrapping) -> None:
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
        _download(f"{found.classifier.word} bootstrapped", found.labels)


def _column(round_: Round, total: int, is_chosen: bool) -> Html:
    shares = [
        tag("i", style=f"{tinted(hue(at))};height:{size / total:.2%}")
        for at, size in enumerate(round_.sizes.values())
    ]
    return link(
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
        _concordance(labels[:: len(labels) // _LINES or 1][:_LINES]),
        class_="sg-card",
        style=tinted(hue(list(round_.sizes).index(sense))),
    )


def induce_view(lexicon: Lexicon) -> None:
    """Show a word's contexts in clusters."""
    with st.container(horizontal=True, vertical_alignment="bottom"):
        word, name, file = _word_and_corpus("induce", "plant", "semcor")
        clusters = st.number_input("Clusters", 2, 20, None, placeholder="Best fit", width=150)
        pressed = st.button("Induce", type="primary")
    with st.container():
        found = _learnt(
            "induction",
            lexicon,
            pressed,
            lambda: (word, lexicon.induce(word, _chosen_corpus(name, file), clusters=clusters)),
        )
    if found:
        _show_clusters(*found)
    else:
        about = (
            "Groups a word's contexts by meaning, without seeds or labels, and finds the "
            "wordnet's nearest sense for each group."
        )
        show(messages.empty("Which senses does a corpus show?", about))


def _show_clusters(word: str, found: Induction) -> None:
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
        _download(f"{word} induced", found.labels)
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
        _concordance(cluster.typical),
        class_="sg-card",
        style=tinted(hue(int(cluster.name) - 1)),
        aria_current="true" if is_assigned else None,
    )


def _concordance(labels: Sequence[Label]) -> Html:
    lines = (
        tag(
            "div",
            tag("span", tag("bdi", label.left[-120:]), class_="left"),
            tag("b", label.word),
            tag("span", label.right[:120]),
            data_tip=f"{label.left} [{label.word}] {label.right}\n{label.evidence}".strip(),
        )
        for label in labels
    )
    return tag("div", lines, class_="wsd-lines")


def _word_and_corpus(key: str, example: str, first: str) -> tuple[str, str, BinaryIO | None]:
    """Show the fields for a word and a corpus. Return the word, the corpus and any upload."""
    word = st.text_input("Word", example, key=f"{key}-word", width=130)
    name = st.selectbox(
        "Corpus",
        _CORPORA,
        list(_CORPORA).index(first),
        format_func=_CORPORA.__getitem__,
        key=f"{key}-corpus",
        width=130,
        help="Senseval has line, hard, serve and interest. Your file is text, HTML, Markdown or "
        "Word, or a table with a column headed text, and perhaps sense and document.",
    )
    if name != "file":
        return word, name, None
    return word, name, st.file_uploader("File", key=f"{key}-file", width=330)


def _chosen_corpus(name: str, file: BinaryIO | None) -> str | BinaryIO:
    if name != "file":
        return name
    if file is None:
        raise InputError("Choose a file first.")
    file.seek(0)
    return file


def _learnt(name: str, lexicon: Lexicon, pressed: bool, learn: Callable[[], T]) -> T | None:
    """Return what `learn` gave when last `pressed`, and show what it took from the user's file."""

    def with_notes() -> tuple[T, list[str]]:
        with collecting_notes() as notes:
            return learn(), notes

    found, notes = caching.on_request(name, lexicon, pressed, with_notes) or (None, [])
    for note in notes:
        messages.notice(note)
    return found


def _download(name: str, labels: Sequence[Label]) -> None:
    """Show the buttons that save `labels`, with all the user's rows and columns."""
    download_table(name, lambda format: as_text(*label_table(labels), format))
