"""Looking up the words of one language."""

from collections.abc import Iterable, Sequence
from functools import cached_property

from sensegraph.graph.errors import InputError
from sensegraph.graph.languages import ENGLISH, language_codes, language_name
from sensegraph.graph.schema import PARTS_OF_SPEECH, Manifest, word_class
from sensegraph.graph.store import Store, cypher_file
from sensegraph.graph.text import word_id
from sensegraph.semantics.morphology import Irregular, base_forms, looser_forms, respellings
from sensegraph.semantics.spelling import POINTED_SCRIPT, Spellings

Found = list[tuple[str, str]]
"""Synset ids with their `pos`."""


def find(store: Store, query: str, keys: Iterable[str]) -> dict[str, Found]:
    found: dict[str, Found] = {}
    if distinct := list(set(keys)):
        for row in store.run(cypher_file(f"terms/{query}"), keys=distinct):
            found.setdefault(row["key"], []).append((row["id"], row["pos"]))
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
    options = " ".join(f"--lang {its}" for its in (*manifest.translations, code))
    return (
        f"The language {code!r} is not loaded: this graph of {manifest.name} has {listed}. "
        f"To load WordNet 3.0 with it: sensegraph load {options}"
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

    def synsets(self, words: Iterable[str]) -> dict[str, Found]:
        """Of `word_id`s, by sense number."""
        if self._suffix:
            return find(self._store, "by_foreign_word", (word + self._suffix for word in words))
        return find(self._store, "by_word", words)

    def read(self, texts: Sequence[str], *, loose: bool) -> dict[str, dict[tuple[str, str], str]]:
        """Each text's synsets, with the word that it was read as for each."""
        tries = {text: self._forms(word_id(text), loose) for text in texts}
        senses = self.synsets(form for tried in tries.values() for _, form in tried)
        read = {}
        for text, tried in tries.items():
            found: dict[tuple[str, str], str] = {}
            for pos, form in tried:
                for synset in senses.get(form, ()):
                    if word_class(synset[1]) == pos:
                        found.setdefault(synset, form + self._suffix)
            if found:
                read[text] = found
        return read

    def _forms(self, word: str, loose: bool) -> list[tuple[str, str]]:
        """What to look up in each part of speech. Only English has rules for its endings."""
        irregular = self.irregular
        if self._english and not loose:
            return [(p, form) for p in PARTS_OF_SPEECH for form in base_forms(word, p, irregular)]
        if loose:
            spelt = [
                s for form in (word, *respellings(word)) for s in self._spellings.accented(form)
            ]
        else:
            spelt = self._spellings.pointed(word) if POINTED_SCRIPT.search(word) else [word]
        forms = []
        for pos in PARTS_OF_SPEECH:
            bases = looser_forms(word, pos, irregular) if self._english else ()
            forms += [(pos, form) for form in (*bases, *spelt, *irregular.get((word, pos), ()))]
        return forms

    @cached_property
    def _spellings(self) -> Spellings:
        query = cypher_file("terms/foreign_accented" if self._suffix else "terms/accented")
        return Spellings(
            self._store.columns(query, language=self._language)["word"], self._language
        )
