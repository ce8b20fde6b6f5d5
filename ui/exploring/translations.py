"""A synset in the other languages of the graph."""

from collections.abc import Iterator, Sequence

from sensegraph import Translation
from sensegraph.ui.exploring.state import State
from sensegraph.ui.navigation import link
from sensegraph.ui.text import Html, separated, tag
from sensegraph.ui.theme import variable


def lines(translations: Sequence[Translation]) -> Iterator[Html]:
    """For the list of senses: a line of words for each language."""
    for found in translations:
        if found.lemmas:
            code = tag("small", found.language, data_tip=found.language_name)
            words = separated(tag("bdi", lemma) for lemma in found.lemmas)
            yield tag("p", code, words, class_="sg-translation")


def rows(translations: Sequence[Translation], state: State) -> Iterator[Html]:
    """For the Relations view: each word leads to all its senses."""
    for found in translations:
        chips = [
            link(state.open(term), lemma, class_="sg-chip")
            for lemma, term in zip(found.lemmas, found.terms, strict=True)
        ]
        definition = tag("p", found.definition, class_="sg-facts", dir="auto")
        yield tag(
            "div",
            tag("div", found.language_name, class_="sg-relation"),
            tag(
                "div",
                tag("div", chips, class_="sg-chips"),
                definition if found.definition else None,
            ),
            class_="sg-row",
            style=f"--hue: {variable('teal')}",
        )
