"""A synset in the other languages of the graph."""

from collections.abc import Iterator, Sequence

from sensegraph import Lexicon, Translation
from sensegraph.ui.navigation import link
from sensegraph.ui.pages.explore.state import State
from sensegraph.ui.text import Html, separated, tag
from sensegraph.ui.theme import tinted

_MOST_LISTED = 3


def own_word(lexicon: Lexicon, lemma: str) -> str:
    """A term for one of the wordnet's own lemmas, which the chosen language may spell alike."""
    own = lexicon.manifest.language
    return lemma if lexicon.languages[0] == own else f"{lemma}@{own}"


def listed(lexicon: Lexicon, term: str, words: Sequence[str]) -> list[Translation]:
    """Those for the list of senses: in the language of the search, else in the first few."""
    loaded = lexicon.manifest.translations
    asked = {lexicon.languages[0], *(word.rpartition("@")[2] for word in words if "@" in word)}
    codes = [code for code in loaded if code in asked] or list(loaded)[:_MOST_LISTED]
    return lexicon.translations(term, codes) if codes else []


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
            style=tinted("teal"),
        )
