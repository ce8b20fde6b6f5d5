"""A sentence with one verb's arguments in colour."""

from collections.abc import Iterator, Mapping

from sensegraph.api.labelling import Argument, LabelledSentence, Predicate
from sensegraph.ui.navigation import link
from sensegraph.ui.role_badges import badge, role_style
from sensegraph.ui.text import Html, join, tag
from sensegraph.ui.theme import tinted

Links = Mapping[int, str]
"""The address that a word leads to, by its place in the sentence."""


def card(sentence: LabelledSentence, predicate: Predicate, links: Links) -> Html:
    name = _linked(links, predicate.index, predicate.roleset or predicate.lemma)
    roles = [
        tag("span", badge(argument.role), " ", argument.description)
        for argument in predicate.arguments
        if argument.description
    ]
    return tag(
        "section",
        tag("header", tag("strong", name), tag("span", predicate.definition, class_="sg-muted")),
        tag("div", _pieces(sentence, predicate, links), class_="sg-labelled"),
        tag("div", dict.fromkeys(roles).keys(), class_="sg-meanings") if roles else None,
        class_="sg-proposition sg-card",
    )


def _pieces(sentence: LabelledSentence, predicate: Predicate, links: Links) -> Iterator[Html]:
    starts = {argument.start: argument for argument in predicate.arguments}
    at = 0
    while at < len(sentence.words):
        end = at + 1
        if argument := starts.get(at):
            end = argument.end
            words = _argument_words(sentence, argument, links)
            yield _span(argument.role, words, role_style(argument.role), argument.description)
        elif at == predicate.index:
            verb = _linked(links, at, predicate.word)
            yield _span("verb", verb, tinted("accent"), predicate.definition)
        elif at == predicate.index + 1 and links.get(at) == links.get(predicate.index):
            yield _linked(links, at, sentence.words[at])  # the particle of *gave up*
        else:
            yield join(sentence.words[at])
        yield join(sentence.spaces[end - 1])
        at = end


def _span(role: str, words: object, style: str, tip: str | None) -> Html:
    label = tag("small", role, data_tip=tip)
    return tag("span", label, words, class_="sg-span", style=style, data_role=role)


def _argument_words(sentence: LabelledSentence, argument: Argument, links: Links) -> list[str]:
    words = []
    for at in range(argument.start, argument.end):
        word = sentence.words[at]
        words.append(_linked(links, at, word) if at == argument.head else word)
        words.append(sentence.spaces[at])
    return words[:-1]


def _linked(links: Links, place: int, text: str) -> Html:
    return link(links[place], text) if place in links else join(text)
