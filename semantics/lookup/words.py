"""Looking up the words of one language."""

from collections.abc import Iterable
from functools import cached_property
from itertools import compress
from typing import NamedTuple

from sensegraph.base.errors import InputError
from sensegraph.graph.index.wordnet import WordnetIndex
from sensegraph.graph.languages import ENGLISH, language_codes, language_name
from sensegraph.graph.schema import PARTS_OF_SPEECH, Manifest, word_class
from sensegraph.graph.store import Store
from sensegraph.graph.text import word_id
from sensegraph.semantics.lookup.morphology import (
    Irregular,
    Written,
    base_forms,
    inflecting,
    looser_forms,
    respellings,
)
from sensegraph.semantics.lookup.spelling import POINTED_SCRIPT, Spellings, word_frequencies


class Reading(NamedTuple):
    """One synset that a term can mean."""

    synset: str
    pos: str
    """The synset's own: `s` for a satellite."""
    word: str = ""
    """The word that has this sense; empty if the term names the synset itself."""
    lemma: str = ""
    """That word, with its capitals."""
    tags: float = 0
    """How common the sense is: its tag count, or that of a later sense of the word if higher."""


Found = list[Reading]
_Entry = tuple[str, str]
"""A part of speech and a word."""


def loaded_languages(manifest: Manifest, lang: str | Iterable[str] | None) -> tuple[str, ...]:
    """Return the codes of a `lang` argument, or raise an error if the graph lacks one."""
    codes = language_codes(lang)
    for code in codes:
        if code not in manifest.languages:
            raise InputError(not_loaded(manifest, code))
    return codes


def not_loaded(manifest: Manifest, code: str) -> str:
    """Return the message for a language that the graph lacks."""
    listed = ", ".join(f"{its} ({language_name(its)})" for its in manifest.languages)
    return (
        f"The language {code!r} is not loaded: this graph of {manifest.name} has {listed}. "
        f"To load WordNet 3.0 with it: sensegraph load --lang {code}"
    )


def irregular_forms(index: WordnetIndex) -> Irregular:
    """Return the irregular forms that a wordnet lists."""
    listed = zip(index.inflections.tolist(), index.inflection_bases.tolist(), strict=True)
    return {(id_[:-2], id_[-1]): bases for id_, bases in listed}


class Words:
    """Finds the words of the wordnet's own language, or of one that was loaded onto it."""

    def __init__(self, store: Store, language: str) -> None:
        self._store = store
        self._language = language
        self._suffix = "" if language == store.manifest.language else f"@{language}"
        self._english = language == ENGLISH

    @cached_property
    def irregular(self) -> Irregular:
        """The irregular forms that the wordnet lists, which are of its own language alone."""
        return {} if self._suffix else irregular_forms(self._store.index)

    def entries(self, word: str) -> dict[str, Found]:
        """Return the senses of a `word_id` in each part of speech that it has, by sense number."""
        index, found = self._store.index, dict[str, Found]()
        senses = self._foreign_senses(word) if self._suffix else self._own_senses(word)
        for synset, lemma, count in reversed(senses):
            pos = chr(index.synset_pos[synset])
            later = found.setdefault(word_class(pos), [])
            # The wordnet's order stands where its counts disagree with it.
            tags = max(count, later[0].tags) if later else count
            id_ = index.synset_ids[synset]
            later.insert(0, Reading(id_, pos, word + self._suffix, lemma, tags))
        return found

    def _own_senses(self, word: str) -> list[tuple[int, str, float]]:
        """Return the synset, lemma and tag count of each sense of a word."""
        index = self._store.index
        if (row := index.words.find(word)) < 0:
            return []
        return [
            (index.sense_synsets[sense], index.sense_lemmas[sense], index.sense_counts[sense])
            for sense in range(index.word_starts[row], index.word_starts[row + 1])
        ]

    def _foreign_senses(self, word: str) -> list[tuple[int, str, float]]:
        """Translations are not ranked, so a synset's tag count is shared out among its words."""
        index = self._store.index
        if (row := index.foreign_words.find(word + self._suffix)) < 0:
            return []
        senses = []
        for translation in index.foreign_translations[row]:
            sharing = len(index.translation_lemmas[translation]) or 1
            share = (index.translation_counts[translation] + 1) / sharing
            senses.append((index.translation_synsets[translation], word, share))
        return sorted(senses, key=lambda sense: (-sense[2], sense[0]))

    def read(self, text: str, *, loose: bool) -> Found:
        """Return the readings of a word in any form, the commonest first.

        With `loose`, its hyphens, spaces, full stops and accents may differ from the wordnet's.
        """
        typed = word_id(text)
        forms = self._forms(typed, loose)
        entries = {word: self.entries(word) for word in {word for _, word in forms}}
        own, bases = list[Found](), list[Found]()
        for (pos, word), inflected in forms.items():
            if pos in entries[word]:
                (bases if inflected else own).append(entries[word][pos])
        if not all(sense.lemma.islower() for senses in bases for sense in senses):
            written = [[self._written(sense) for sense in senses] for senses in bases]
            kept = inflecting(typed, written, is_word=bool(own))
            bases = [[*compress(*both)] for both in zip(bases, kept, strict=True) if any(both[1])]
        return _commonest_first(own + bases)

    def _written(self, sense: Reading) -> Written:
        index = self._store.index
        individual = index.is_instance(index.synset_ids.find(sense.synset))
        return Written(word_class(sense.pos), sense.lemma, individual, sense.tags > 0)

    def _forms(self, word: str, loose: bool) -> dict[_Entry, bool]:
        """Return the entries to look up, and whether `word` would be an inflection of each."""
        irregular = self.irregular
        if self._english and not loose:
            return {
                (pos, form): form != word
                for pos in PARTS_OF_SPEECH
                for form in base_forms(word, pos, irregular)
            }
        if loose:
            spelt = [
                s for form in (word, *respellings(word)) for s in self._spellings.accented(form)
            ]
        else:
            spelt = self._spellings.pointed(word) if POINTED_SCRIPT.search(word) else [word]
        forms: dict[_Entry, bool] = {}
        for pos in PARTS_OF_SPEECH:
            if self._english:
                forms |= {(pos, form): its for form, its in looser_forms(word, pos, irregular)}
            listed = () if self._english else irregular.get((word, pos), ())
            forms |= {(pos, form): False for form in (*spelt, *listed)}
        return forms

    @cached_property
    def _spellings(self) -> Spellings:
        index = self._store.index
        is_plain = self._language == index.manifest.language and index.words.isascii()
        words = () if is_plain else word_frequencies(index, self._language)
        return Spellings((word for word in words if not word.isascii()), self._language)


def _commonest_first(entries: list[Found]) -> Found:
    """Return the senses of a form's entries as a dictionary lists them, each synset once.

    The entry with the commonest sense leads, and its part of speech with it. Among entries that are
    as common, ordinary words come before names, and then the order given stands.
    """
    if len(entries) > 1:
        entries.sort(
            key=lambda senses: (
                -senses[0].tags,
                -sum(sense.tags for sense in senses),
                not any(sense.lemma == sense.lemma.lower() for sense in senses),
            )
        )
        classes = [word_class(senses[0].pos) for senses in entries]
        entries.sort(key=lambda senses: classes.index(word_class(senses[0].pos)))
    found: dict[str, Reading] = {}
    for senses in entries:
        for sense in senses:
            found.setdefault(sense.synset, sense)
    return list(found.values())
