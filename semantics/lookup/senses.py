"""The senses of a term as a dictionary lists them, and their words in other languages."""

from collections.abc import Sequence
from dataclasses import dataclass

from sensegraph.base.display import shown
from sensegraph.graph.index.wordnet import WordnetIndex
from sensegraph.graph.languages import language_name
from sensegraph.graph.store import Store
from sensegraph.graph.text import word_id
from sensegraph.semantics.lookup.terms import Term
from sensegraph.semantics.lookup.words import Reading


@shown("synset", "lemma", "count", "lemmas", "definition")
@dataclass(frozen=True, slots=True)
class Sense:
    """One meaning of one word."""

    synset: str
    pos: str
    lemma: str
    number: int
    """Its place among the word's senses of this part of speech. The most frequent is 1."""
    count: int
    """How often the sense was tagged in a corpus."""
    key: str
    offset: str
    lemmas: list[str]
    definition: str
    examples: list[str]
    frames: list[str]
    """A verb's sentence frames."""


def senses(store: Store, term: Term) -> list[Sense]:
    """Return a sense for each synset of a term: that of the word which was typed.

    For a term that names a synset, it is the sense of its key or else of its first lemma.
    """
    index, typed = store.current_index(), word_id(term.text)

    def chosen(reading: Reading) -> Sense:
        def preference(sense: int) -> tuple[bool, bool]:
            word = index.words[index.sense_words[sense]]
            return word != reading.word, not typed.startswith((f"{word}.", f"{word}#", f"{word}%"))

        synset = index.synset_ids.find(reading.synset)
        members = index.synset_senses[synset]
        return read_sense(index, synset, min(members, key=preference, default=None))

    return [chosen(reading) for reading in term.readings]


def read_sense(index: WordnetIndex, synset: int, sense: int | None) -> Sense:
    """Return a sense of a synset by number. With no sense, its lemma and key are empty."""
    return Sense(
        synset=index.synset_ids[synset],
        pos=chr(index.synset_pos[synset]),
        lemma="" if sense is None else index.sense_lemmas[sense],
        number=0 if sense is None else index.sense_numbers[sense],
        count=0 if sense is None else index.sense_counts[sense],
        key="" if sense is None else index.sense_keys[sense],
        offset=index.synset_offsets[synset],
        lemmas=index.synset_lemmas[synset],
        definition=index.definitions[synset],
        examples=index.examples[synset],
        frames=[] if sense is None else index.sense_frames[sense],
    )


@shown()
@dataclass(frozen=True, slots=True)
class Translation:
    """One synset in one language."""

    synset: str
    language: str
    lemmas: list[str]
    definition: str
    """Empty in most languages, as are the examples."""
    examples: list[str]

    @property
    def language_name(self) -> str:
        return language_name(self.language)

    @property
    def terms(self) -> list[str]:
        """The lemmas, each written so that it is read in this language: `chien@fra`."""
        return [f"{lemma}@{self.language}" for lemma in self.lemmas]


def translations(
    store: Store, synsets: Sequence[str], languages: Sequence[str]
) -> list[Translation]:
    """Return the translations that exist, in the order of `synsets` and then of `languages`."""
    index, codes, found = store.current_index(), list(store.manifest.translations), {}
    for id_ in synsets:
        synset = index.synset_ids.find(id_)
        for row in range(index.translation_starts[synset], index.translation_starts[synset + 1]):
            code = codes[index.translation_languages[row]]
            lemmas, examples = index.translation_lemmas[row], index.translation_examples[row]
            definition = index.translation_definitions[row]
            found[id_, code] = Translation(id_, code, lemmas, definition, examples)
    return [found[id_, code] for id_ in synsets for code in languages if (id_, code) in found]
