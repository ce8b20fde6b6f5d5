"""A term's synonyms and antonyms, and the synsets that one kind of relation leads to."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from sensegraph.base.display import shown
from sensegraph.base.errors import InputError
from sensegraph.graph.index.wordnet import WordnetIndex
from sensegraph.graph.schema import IS_A, RELATIONS, relation
from sensegraph.graph.text import word_id
from sensegraph.semantics.browsing.entries import links
from sensegraph.semantics.lookup.terms import Term

_PARTS = (
    *("PART_MERONYM", "MEMBER_MERONYM", "SUBSTANCE_MERONYM"),
    *("MERONYM", "MERO_LOCATION", "MERO_PORTION"),
)
FAMILIES = {
    "hypernym": (IS_A, False),
    "hyponym": (IS_A, True),
    "meronym": (_PARTS, False),
    "holonym": (_PARTS, True),
}
"""The relations that can be followed for many steps: their types, and whether backwards."""


@shown()
@dataclass(frozen=True, slots=True)
class Relative:
    """A synset that is related to one sense of a term: "`synset` is a `relation` of `sense`"."""

    sense: str
    relation: str
    synset: str
    words: list[str]
    """The synset's lemmas. For a relation between words, only those that it leads to."""
    definition: str
    steps: int = 1
    """How many times the relation was followed."""


def reached(index: WordnetIndex, synset: int, family: str, depth: int | None) -> dict[int, int]:
    """Return the steps to each synset that one of the `FAMILIES` leads to, the nearest first."""
    if depth is not None and not (isinstance(depth, int) and depth > 0):
        raise InputError(f"The depth is a number of steps from 1, or None for all, not {depth!r}.")
    types, inverse = FAMILIES[family]
    direct = (index.hyponyms if inverse else index.hypernyms) if types is IS_A else None
    steps, waiting = {synset: 0}, [synset]
    for start in waiting:
        if steps[start] == depth:
            break
        if direct is None:
            ends = [end for end, _ in index.related_synsets(start, types, inverse=inverse)]
        else:
            ends = direct[start].tolist()
        for end in ends:
            if end not in steps:
                steps[end] = steps[start] + 1
                waiting.append(end)
    del steps[synset]
    return steps


class Relatives:
    """Finds what is related to each sense of one term, the commonest sense first.

    Words are given in the language that the term was read in. For a term that names a synset,
    that is `language`.
    """

    def __init__(self, index: WordnetIndex, term: Term, language: str) -> None:
        self._index, self._term = index, term
        stem, _, suffix = (term.words or ("",))[0].rpartition("@")
        codes = list(index.manifest.translations)
        if term.words:
            language = suffix if stem else index.manifest.language
        self._language = codes.index(language) if language in codes else None
        """The number of the translation's language, or None for the wordnet's own."""
        self._own = {word.removesuffix(f"@{language}") for word in term.words}

    def synonyms(self) -> list[str]:
        """Return the other words of the term's synsets, each once."""
        found = [word for synset, _ in self._senses() for word in self._lemmas(synset)]
        return self._others(list(dict.fromkeys(found)))

    def antonyms(self) -> list[str]:
        """Return the words that are listed as opposites of the term, each once."""
        found = (word for synset, own in self._senses() for word in self._opposites(synset, own))
        return list(dict.fromkeys(found))

    def listed(self, name: str | None, depth: int | None) -> list[Relative]:
        """Return the relatives by one relation, or by all."""
        index = self._index
        wanted = None if name is None else _relation_name(index, name)
        if depth != 1 and wanted not in FAMILIES:
            raise InputError(f"A depth needs one of the relations {', '.join(FAMILIES)}.")
        ids, definitions = index.synset_ids, index.definitions
        return [
            Relative(ids[synset], its, ids[other], words, definitions[other], steps)
            for synset, own in self._senses()
            for its, other, words, steps in self._of_sense(synset, own, wanted, depth)
        ]

    def _of_sense(
        self, synset: int, own: str, wanted: str | None, depth: int | None
    ) -> Iterator[tuple[str, int, list[str], int]]:
        """Yield the relation's name, the synset, its words and the steps, for each relative."""
        if wanted in FAMILIES:
            for other, steps in reached(self._index, synset, wanted, depth).items():
                yield wanted, other, self._lemmas(other), steps
            return
        if wanted in (None, "synonym") and (words := self._others(self._lemmas(synset))):
            yield "synonym", synset, words, 1
        found: dict[tuple[str, int], dict[str, None]] = {}
        for link in links(self._index, synset):
            if wanted in (None, link.name) and self._has(own, link.lemma):
                other = self._index.synset_ids.find(link.target.id)
                words = self._words(other, link.target_lemma)
                found.setdefault((link.name, other), {}).update(dict.fromkeys(words))
        for (name, other), its in found.items():
            yield name, other, list(its), 1

    def _senses(self) -> Iterator[tuple[int, str]]:
        """Yield each synset's number, with the word of the term that has it, if any."""
        for reading in sorted(self._term.readings, key=lambda its: -its.tags):
            yield self._index.synset_ids.find(reading.synset), reading.word

    def _opposites(self, synset: int, own: str) -> Iterator[str]:
        index, size = self._index, len(self._index.synset_ids)
        senses = (s for s in index.synset_senses[synset] if self._has(own, index.sense_lemmas[s]))
        for node in (synset, *(size + sense for sense in senses)):
            for inverse in (False, True):
                for type_, end in index.related(node, inverse=inverse):
                    if type_ == "ANTONYM":
                        lemma = index.sense_lemmas[end - size] if end >= size else None
                        yield from self._words(index.node_synsets[end], lemma)

    def _has(self, own: str, lemma: str | None) -> bool:
        """Return whether a relation of `lemma`, or of its whole synset, is one of the term's."""
        return not (own and lemma) or self._language is not None or word_id(lemma) == own

    def _words(self, synset: int, lemma: str | None) -> list[str]:
        return [lemma] if lemma and self._language is None else self._lemmas(synset)

    def _others(self, lemmas: list[str]) -> list[str]:
        return [lemma for lemma in lemmas if word_id(lemma) not in self._own]

    def _lemmas(self, synset: int) -> list[str]:
        index = self._index
        if self._language is None:
            return index.synset_lemmas[synset]
        for row in range(index.translation_starts[synset], index.translation_starts[synset + 1]):
            if index.translation_languages[row] == self._language:
                return index.translation_lemmas[row]
        return []


def _relation_name(index: WordnetIndex, text: str) -> str:
    """Return the name that `text` spells, perhaps in the plural or as a relationship type."""
    types = {type_: relation(type_) for type_ in (*RELATIONS, *index.relation_types.tolist())}
    both = (name for its in types.values() for name in (its.name, its.inverse))
    names = dict.fromkeys(["synonym", *FAMILIES, *both])
    spellings = {type_.lower().replace("_", " "): its.name for type_, its in types.items()}
    spellings |= {name: name for name in names} | {"instance hyponym": "instance"}
    spelt = re.sub(r"[\s_-]+", " ", text.strip().lower())
    if found := spellings.get(spelt) or spellings.get(spelt.removesuffix("s")):
        return found
    raise InputError(f"There is no relation {text!r}. Choose from: {', '.join(names)}.")
