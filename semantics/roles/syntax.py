"""The one kind of parse that the labeller reads: a dependency tree with phrase types."""

import re
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING

from sensegraph.graph.propositions import Span

if TYPE_CHECKING:
    from spacy.tokens import Doc
    from spacy.tokens import Span as Stretch

TOP = -1
"""The head of a word that has none."""

_RELATIONS = {"nsubjpass": "nsubj", "csubjpass": "csubj", "auxpass": "aux", "agent": "prep"}
"""Voice is a feature of its own, so it is taken out of the relations."""
_PHRASES = {"IN": "PP", "TO": "PP", "JJ": "ADJP", "RB": "ADVP", "RP": "PRT", "MD": "MD"}
_MEANINGFUL = re.compile(r"[^\W_]|[%$#&€£]")
_CLITICS = {"'s": "be", "'re": "be", "'m": "be", "'ve": "have"}


@dataclass(frozen=True)
class Parse:
    """A list for each property of the words. A line of two sentences has two tops."""

    words: list[str]
    spaces: list[str]
    lemmas: list[str]
    tags: list[str]
    entities: list[str]
    heads: list[int]
    relations: list[str]
    phrases: list[str]
    """The type of the largest phrase that each word heads."""
    sites: list[str]
    """From a Penn tree, the type of the phrase above that one; from spaCy, nothing."""

    @cached_property
    def children(self) -> list[list[int]]:
        children: list[list[int]] = [[] for _ in self.words]
        for word, head in enumerate(self.heads):
            if head != TOP:
                children[head].append(word)
        return children

    @cached_property
    def spans(self) -> list[Span]:
        """The words around each word that are under it."""
        order = [word for word, head in enumerate(self.heads) if head == TOP]
        for word in order:
            order.extend(self.children[word])
        spans = [(word, word + 1) for word in range(len(order))]
        for word in reversed(order):
            if under := self.children[word]:
                spans[word] = min(word, spans[under[0]][0]), max(word + 1, spans[under[-1]][1])
        return spans

    @cached_property
    def lower(self) -> list[str]:
        return [word.lower().replace("’", "'") for word in self.words]

    def child(self, word: int, *relations: str) -> int | None:
        return next((at for at in self.children[word] if self.relations[at] in relations), None)

    @cached_property
    def punctuation(self) -> list[bool]:
        return [not _MEANINGFUL.search(word) for word in self.words]

    def trimmed(self, start: int, end: int) -> Span:
        """Return a span without the punctuation at either end."""
        while start < end and self.punctuation[start]:
            start += 1
        while start < end and self.punctuation[end - 1]:
            end -= 1
        return start, end

    def text(self, start: int, end: int) -> str:
        return "".join(self.words[at] + self.spaces[at] for at in range(start, end)).rstrip()

    def verbs(self) -> list[int]:
        """Return the verbs that can have arguments, which auxiliaries cannot."""
        return [
            word
            for word, tag in enumerate(self.tags)
            if tag.startswith("VB") and self.relations[word] != "aux" and not self.punctuation[word]
        ]

    def is_passive(self, verb: int) -> bool:
        if self.tags[verb] != "VBN":
            return False
        while True:
            helpers = [at for at in self.children[verb] if self.relations[at] == "aux"]
            if helpers:
                return self.lemmas[helpers[-1]] != "have"
            if self.relations[verb] != "conj" or self.tags[self.heads[verb]] != "VBN":
                return self.child(verb, "dobj") is None or self.child(verb, "nsubj") is None
            verb = self.heads[verb]


def lemma_of(word: str, lemma: str, tag: str) -> str:
    clitic = _CLITICS.get(word.lower().replace("’", "'")) if tag.startswith("VB") else None
    return clitic or lemma.lower()


def from_spacy(tokens: "Doc | Stretch") -> Parse:
    first = tokens[0].i
    tags = [token.tag_ for token in tokens]
    relations = [_RELATIONS.get(token.dep_, token.dep_) for token in tokens]
    phrases = [
        "S" if tag.startswith("VB") else "WH" if tag[:1] == "W" else _PHRASES.get(tag[:2], "NP")
        for tag in tags
    ]
    heads = [TOP if token.head.i == token.i else token.head.i - first for token in tokens]
    for word, head in enumerate(heads):
        if relations[word] == "prep":
            phrases[word] = "PP"
        if (
            head != TOP
            and phrases[head] == "S"
            and (relations[word] == "mark" or tags[word][:1] == "W")
        ):
            phrases[head] = "SBAR"
    return Parse(
        words=[token.text for token in tokens],
        spaces=[token.whitespace_ for token in tokens],
        lemmas=[lemma_of(token.text, token.lemma_, token.tag_) for token in tokens],
        tags=tags,
        entities=[token.ent_type_ for token in tokens],
        heads=heads,
        relations=relations,
        phrases=phrases,
        sites=[""] * len(tags),
    )
