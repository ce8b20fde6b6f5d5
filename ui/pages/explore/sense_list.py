"""The list of a term's senses, and the results of a search in definitions."""

from collections.abc import Iterable, Iterator, Mapping, Sequence

from sensegraph import Lexicon, Sense, Translation
from sensegraph.api import DefinitionSearch, counted
from sensegraph.base.markup import Html, link, marked, separated, spaced, tag
from sensegraph.drawing.shapes import pos_name
from sensegraph.ui.navigation import address, term_link
from sensegraph.ui.pages.explore.state import State

_MOST_LANGUAGES = 3


def by_class(senses: Iterable[Sense]) -> dict[str, list[Sense]]:
    """Return the senses grouped by the name of their part of speech."""
    classes: dict[str, list[Sense]] = {}
    for sense in senses:
        classes.setdefault(pos_name(sense.pos), []).append(sense)
    return classes


def numbered(senses: Iterable[Sense], *, foreign: bool) -> dict[str, int]:
    """Return the number that every view shows for each sense, by its synset.

    The senses of a `foreign` word are numbered by their place, as they have no number.
    """
    return {
        sense.synset: at if foreign else sense.number
        for some in by_class(senses).values()
        for at, sense in enumerate(some, start=1)
    }


def sections(
    senses: Sequence[Sense],
    numbers: Mapping[str, int],
    state: State,
    translated: Sequence[Translation],
) -> Html:
    """Return a section for each part of speech, whose senses are links that choose them."""
    sections = [
        tag(
            "section",
            tag("h3", name, tag("span", counted(len(some), "sense"))),
            (_sense(sense, numbers[sense.synset], state, translated) for sense in some),
        )
        for name, some in by_class(senses).items()
    ]
    kept = f"senses {state.term}"
    return tag("div", sections, class_="sg-senses sg-scroll", data_scroll=kept, data_roving=True)


def summary(word: str, senses: Sequence[Sense], entropy: float | None, state: State) -> Html:
    """Return links to the first sense of each part of speech, and the word's sense entropy."""
    classes = by_class(senses).items()
    links = [link(state.choose(some[0].synset), counted(len(some), pos)) for pos, some in classes]
    if entropy:
        says = "Sense entropy: how unsure the word leaves its meaning, by its tag counts"
        cues = address("corpus", view="entropy", a=word)
        links.append(link(cues, f"{entropy:.1f} bits", data_tip=says))
    return tag("span", separated(links, " · "), class_="sg-muted")


def _lemmas(sense: Sense) -> Html:
    """Return the synset's lemmas, with that of the sense in bold."""
    return separated(
        tag("strong", spaced(lemma)) if lemma == sense.lemma else spaced(lemma)
        for lemma in sense.lemmas
    )


def examples(sentences: Iterable[str]) -> Iterator[Html]:
    """Return a paragraph for each example sentence."""
    return (tag("p", sentence, class_="sg-example") for sentence in sentences)


def tag_count(sense: Sense) -> Html | None:
    """Return how often a sense was tagged in a corpus, or None if it never was."""
    if not sense.count:
        return None
    says = f"Tagged {counted(sense.count, 'time')} in a corpus"
    return tag("span", f"{sense.count:,}×", class_="sg-count", data_tip=says)


def _sense(sense: Sense, number: int, state: State, translated: Sequence[Translation]) -> Html:
    return link(
        state.choose(sense.synset),
        tag("span", number, class_="sg-number"),
        tag(
            "div",
            tag_count(sense),
            tag("p", _lemmas(sense), " ", tag("code", sense.synset)),
            tag("p", sense.definition),
            _translation_lines([found for found in translated if found.synset == sense.synset]),
            examples(sense.examples),
        ),
        class_="sg-sense",
        data_focus=sense.synset,
        aria_current="true" if sense.synset == state.sense else None,
    )


def definition_matches(found: DefinitionSearch) -> Html:
    """Return a card for each synset that was found, with the matching words highlighted."""
    rows = [
        term_link(
            synset.id,
            tag("p", tag("strong", spaced(", ".join(synset.lemmas))), " ", tag("code", synset.id)),
            tag("p", marked(synset.definition, spans)),
        )
        for synset, spans in found.matches
    ]
    return tag("div", rows, class_="sg-matches")


def listed_translations(lexicon: Lexicon, term: str, words: Sequence[str]) -> list[Translation]:
    """Return a term's translations into the language of the search, or else into the first few."""
    loaded = lexicon.manifest.translations
    asked = {lexicon.languages[0], *(word.rpartition("@")[2] for word in words if "@" in word)}
    codes = [code for code in loaded if code in asked] or list(loaded)[:_MOST_LANGUAGES]
    return lexicon.translations(term, codes) if codes else []


def _translation_lines(translations: Sequence[Translation]) -> Iterator[Html]:
    """Yield a line of words for each language."""
    for found in translations:
        if found.lemmas:
            code = tag("small", found.language, data_tip=found.language_name)
            words = separated(tag("bdi", lemma) for lemma in found.lemmas)
            yield tag("p", code, words, class_="sg-translation")
