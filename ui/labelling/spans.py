"""A sentence with one verb's arguments in colour."""

from collections.abc import Iterator

from sensegraph import Lexicon, UnknownTermError
from sensegraph.api.labelling import Argument, LabelledSentence, Predicate
from sensegraph.ui.labelling.badges import badge, role_style
from sensegraph.ui.navigation import address, link
from sensegraph.ui.text import Html, join, tag
from sensegraph.ui.theme import tinted

_CLASSES = {"NN": "n", "VB": "v", "JJ": "a", "RB": "r"}


def card(lexicon: Lexicon, sentence: LabelledSentence, predicate: Predicate) -> Html:
    name = _linked(lexicon, predicate.lemma, "v", predicate.roleset or predicate.lemma)
    roles = [
        tag("span", badge(argument.role), " ", argument.description)
        for argument in predicate.arguments
        if argument.description
    ]
    return tag(
        "section",
        tag("header", tag("strong", name), tag("span", predicate.definition, class_="sg-muted")),
        tag("div", _pieces(lexicon, sentence, predicate), class_="sg-labelled"),
        tag("div", dict.fromkeys(roles).keys(), class_="sg-meanings") if roles else None,
        class_="sg-proposition sg-card",
    )


def _pieces(lexicon: Lexicon, sentence: LabelledSentence, predicate: Predicate) -> Iterator[Html]:
    starts = {argument.start: argument for argument in predicate.arguments}
    at = 0
    while at < len(sentence.words):
        end = at + 1
        if argument := starts.get(at):
            end = argument.end
            words = _argument_words(lexicon, sentence, argument)
            yield _span(argument.role, words, role_style(argument.role), argument.description)
        elif at == predicate.index:
            verb = _linked(lexicon, predicate.lemma, "v", predicate.word)
            yield _span("verb", verb, tinted("accent"), predicate.definition)
        else:
            yield join(sentence.words[at])
        yield join(sentence.spaces[end - 1])
        at = end


def _span(role: str, words: object, style: str, tip: str | None) -> Html:
    label = tag("small", role, data_tip=tip)
    return tag("span", label, words, class_="sg-span", style=style, data_role=role)


def _argument_words(lexicon: Lexicon, sentence: LabelledSentence, argument: Argument) -> list[str]:
    words = []
    for at in range(argument.start, argument.end):
        pos = _CLASSES.get(sentence.tags[at][:2]) if at == argument.head else None
        word = sentence.words[at]
        words.append(_linked(lexicon, sentence.lemmas[at], pos, word) if pos else word)
        words.append(sentence.spaces[at])
    return words[:-1]


def _linked(lexicon: Lexicon, lemma: str, pos: str, text: str) -> Html:
    """To the word's first sense of that class in Explore, if the wordnet has one."""
    try:
        sense = lexicon.term(lemma, pos=pos).synsets[0]
    except UnknownTermError:
        return join(text)
    return link(address("explore", q=lemma, sense=sense), text)
