"""Looking up the words of one language."""

from collections.abc import Iterable, Sequence
from functools import cached_property
from itertools import compress
from typing import NamedTuple

from sensegraph.base.errors import InputError
from sensegraph.graph.languages import ENGLISH, language_codes, language_name
from sensegraph.graph.schema import PARTS_OF_SPEECH, Manifest, word_class
from sensegraph.graph.store import Store, cypher_file
from sensegraph.graph.text import word_id
from sensegraph.semantics.lookup.morphology import (
    Irregular,
    Written,
    base_forms,
    inflecting,
    looser_forms,
    respellings,
)
from sensegraph.semantics.lookup.spelling import POINTED_SCRIPT, Spellings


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


def find(store: Store, query: str, keys: Iterable[str]) -> dict[str, Found]:
    """The synsets that each key names, for a query that finds synsets by id, offset or key."""
    found: dict[str, Found] = {}
    if distinct := list(set(keys)):
        for row in store.run(cypher_file(f"terms/{query}"), keys=distinct):
            found.setdefault(row["key"], []).append(Reading(row["id"], row["pos"]))
    return found


def loaded_languages(manifest: Manifest, lang: str | Iterable[str] | None) -> tuple[str, ...]:
    """The codes of a `lang` argument, which must all be in the graph."""
    codes = language_codes(lang)
    for code in codes:
        if code not in manifest.languages:
            raise InputError(not_loaded(manifest, code))
    return codes


def not_loaded(manifest: Manifest, code: str) -> str:
    listed = ", ".join(f"{its} ({language_name(its)})" for its in manifest.languages)
    return (
        f"The language {code!r} is not loaded: this graph of {manifest.name} has {listed}. "
        f"To load WordNet 3.0 with it: sensegraph load --lang {code}"
    )


class Words:
    """Of the wordnet's own language, or of one that was loaded onto it."""

    def __init__(self, store: Store, language: str) -> None:
        self._store = store
        self._language = language
        self._suffix = "" if language == store.manifest.language else f"@{language}"
        self._english = language == ENGLISH

    @cached_property
    def irregular(self) -> Irregular:
        rows = [] if self._suffix else self._store.run(cypher_file("terms/inflections"))
        return {(row["form"], row["pos"]): row["bases"] for row in rows}

    def entries(self, words: Iterable[str]) -> dict[_Entry, Found]:
        """The senses of `word_id`s in each part of speech that they have, by sense number."""
        keys = list({word + self._suffix for word in words})
        query = cypher_file("terms/by_foreign_word" if self._suffix else "terms/by_word")
        found: dict[_Entry, Found] = {}
        for row in reversed(self._store.run(query, keys=keys) if keys else []):
            later = found.setdefault((word_class(row["pos"]), row["key"]), [])
            # The wordnet's order stands where its counts disagree with it.
            tags = max(row["count"], later[0].tags) if later else row["count"]
            word = row["key"] + self._suffix
            later.insert(0, Reading(row["id"], row["pos"], word, row["lemma"], tags))
        return found

    def read(self, texts: Sequence[str], *, loose: bool) -> dict[str, Found]:
        """The readings of each text that has some, the commonest first."""
        tries = {text: self._forms(word_id(text), loose) for text in texts}
        entries = self.entries(word for tried in tries.values() for _, word in tried)
        capitalised = {
            sense.synset
            for tried in tries.values()
            for entry, inflected in tried.items()
            if inflected
            for sense in entries.get(entry, ())
            if not sense.lemma.islower()
        }
        individuals = self._individuals(capitalised)
        read = {}
        for text, tried in tries.items():
            own = [entries[e] for e, inflected in tried.items() if not inflected and e in entries]
            bases = [entries[e] for e, inflected in tried.items() if inflected and e in entries]
            if any(sense.synset in capitalised for senses in bases for sense in senses):
                written = [[_written(sense, individuals) for sense in senses] for senses in bases]
                kept = inflecting(word_id(text), written, is_word=bool(own))
                bases = [
                    [*compress(*both)] for both in zip(bases, kept, strict=True) if any(both[1])
                ]
            if own or bases:
                read[text] = _commonest_first(own + bases)
        return read

    def _individuals(self, synsets: set[str]) -> set[str]:
        if not synsets:
            return set()
        return set(self._store.columns(cypher_file("terms/individuals"), synsets=[*synsets])["id"])

    def _forms(self, word: str, loose: bool) -> dict[_Entry, bool]:
        """What to look up, and whether `word` would be an English inflection of it."""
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
        query = cypher_file("terms/foreign_accented" if self._suffix else "terms/accented")
        return Spellings(
            self._store.columns(query, language=self._language)["word"], self._language
        )


def _written(sense: Reading, individuals: set[str]) -> Written:
    return Written(word_class(sense.pos), sense.lemma, sense.synset in individuals, sense.tags > 0)


def _commonest_first(entries: list[Found]) -> Found:
    """The senses of a form's entries as a dictionary lists them, each synset once.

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
