"""The list of a term's senses, and the results of a search in definitions."""

from collections.abc import Iterable, Iterator, Mapping, Sequence

from sensegraph import Sense, Translation
from sensegraph.api.browsing import DefinitionSearch
from sensegraph.ui.drawing.shapes import pos_name
from sensegraph.ui.navigation import address, link, term_link
from sensegraph.ui.pages.explore import translations
from sensegraph.ui.pages.explore.state import State
from sensegraph.ui.text import Html, counted, marked, separated, spaced, tag


def by_class(senses: Iterable[Sense]) -> dict[str, list[Sense]]:
    """By the name of the part of speech."""
    classes: dict[str, list[Sense]] = {}
    for sense in senses:
        classes.setdefault(pos_name(sense.pos), []).append(sense)
    return classes


def numbered(senses: Iterable[Sense], *, foreign: bool) -> dict[str, int]:
    """The number that every view shows for each sense, by its synset.

    The senses of a `foreign` word are numbered by their place, as they have no number.
    """
    return {
        sense.synset: at if foreign else sense.number
        for some in by_class(senses).values()
        for at, sense in enumerate(some, start=1)
    }


def sense_list(
    senses: Sequence[Sense],
    numbers: Mapping[str, int],
    state: State,
    translated: Sequence[Translation],
) -> Html:
    """A section for each part of speech, whose senses are links that choose them."""
    sections = [
        tag(
            "section",
            tag("h3", name, tag("span", counted(len(some), "sense"))),
            (_sense(sense, numbers[sense.synset], state, translated) for sense in some),
        )
        for name, some in by_class(senses).items()
    ]
    return tag("div", sections, class_="sg-senses sg-scroll", data_scroll=f"senses {state.term}")


def summary(word: str, senses: Sequence[Sense], entropy: float | None, state: State) -> Html:
    """Links to the first sense of each part of speech, and how ambiguous the word is."""
    classes = by_class(senses).items()
    links = [link(state.choose(some[0].synset), counted(len(some), pos)) for pos, some in classes]
    if entropy:
        says = "Sense entropy: how unsure the word leaves its meaning, by its tag counts"
        cues = address("corpus", view="entropy", a=word)
        links.append(link(cues, f"{entropy:.1f} bits", data_tip=says))
    return tag("span", separated(links, " · "), class_="sg-muted")


def lemmas(sense: Sense) -> Html:
    """The synset's, with the sense's own in bold."""
    return separated(
        tag("strong", spaced(lemma)) if lemma == sense.lemma else spaced(lemma)
        for lemma in sense.lemmas
    )


def examples(sentences: Iterable[str]) -> Iterator[Html]:
    return (tag("p", sentence, class_="sg-example") for sentence in sentences)


def tag_count(sense: Sense) -> Html | None:
    if not sense.count:
        return None
    says = f"Tagged {counted(sense.count, 'time')} in a corpus"
    return tag("span", f"{sense.count:,}×", class_="sg-count", data_tip=says)


def _sense(sense: Sense, number: int, state: State, translated: Sequence[Translation]) -> Html:
    chosen = sense.synset == state.sense
    return link(
        state.choose(sense.synset),
        tag("span", number, class_="sg-number"),
        tag(
            "div",
            tag_count(sense),
            tag("p", lemmas(sense), " ", tag("code", sense.synset)),
            tag("p", sense.definition),
            translations.lines([found for found in translated if found.synset == sense.synset]),
            examples(sense.examples),
        ),
        class_="sg-sense",
        aria_current="true" if chosen else None,
    )


def definition_matches(found: DefinitionSearch) -> Html:
    rows = [
        term_link(
            synset.id,
            tag("p", tag("strong", spaced(", ".join(synset.lemmas))), " ", tag("code", synset.id)),
            tag("p", marked(synset.definition, spans)),
        )
        for synset, spans in found.matches
    ]
    return tag("div", rows, class_="sg-matches")
