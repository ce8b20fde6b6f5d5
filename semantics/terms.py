"""Reading terms: words in any form, synset names, offsets and sense keys."""

import re
from collections.abc import Callable, Iterable, Sequence
from functools import cached_property
from typing import NamedTuple

from sensegraph.graph.errors import InputError, UnknownTermError
from sensegraph.graph.schema import PARTS_OF_SPEECH, word_class
from sensegraph.graph.store import Store, cypher_file
from sensegraph.graph.text import sense_key, word_id
from sensegraph.semantics.morphology import Irregular, base_forms, looser_forms
from sensegraph.semantics.vocabulary import Vocabulary

LONGEST_TERM = 200

# Lone surrogates are bytes that were not text, and no store takes them.
_POSSIBLE = re.compile(f"[^\ud800-\udfff]{{1,{LONGEST_TERM}}}")
_NUMBERED = re.compile(r"(?P<word>.+)[.#](?P<pos>[nvasr])(?:[.#](?P<number>\d{1,4}))?")
_SUFFIXED = re.compile(r"(?P<word>.+)-(?P<pos>[nvasrj])")
_OFFSET = re.compile(r"(?:wn:)?(?:(\d{5,8})[-.#]?([nvasr])|([nvasr])(\d{8}))")

Found = list[tuple[str, str]]
"""Synset ids with their `pos`."""
Forms = Callable[[str, str, Irregular], Iterable[str]]


class Term(NamedTuple):
    """How a term was read."""

    text: str
    synsets: tuple[str, ...]
    """By part of speech, the most frequent sense first."""
    classes: tuple[str, ...]
    """The part of speech of each synset: n, v, a or r."""
    words: tuple[str, ...] = ()
    """The words that the text was read as (`goose` for `Geese`); none if it names one synset."""

    def of_class(self, pos: str) -> list[str]:
        return [id_ for id_, its in zip(self.synsets, self.classes, strict=True) if its == pos]

    def only(self, pos: str | None) -> "Term":
        if pos is None:
            return self
        synsets = tuple(self.of_class(pos))
        return self._replace(synsets=synsets, classes=(pos,) * len(synsets))


def _term(text: str, found: Found, words: Iterable[str] = ()) -> Term:
    return Term(
        text,
        tuple([id_ for id_, _ in found]),
        tuple([word_class(pos) for _, pos in found]),
        tuple(words),
    )


class Terms:
    """Reads terms against one store, many at a time."""

    def __init__(self, store: Store, languages: tuple[str, ...] = ()) -> None:
        self._store = store
        self.languages = languages
        """The languages that words are read in, in order. None means the wordnet's own."""

    @cached_property
    def vocabulary(self) -> Vocabulary:
        return Vocabulary(self._store)

    @cached_property
    def irregular(self) -> Irregular:
        rows = self._store.run(cypher_file("terms/inflections"))
        return {(row["form"], row["pos"]): row["bases"] for row in rows}

    def require(self, texts: Sequence[str], pos: str | None = None) -> list[Term]:
        """Each text's term, or an error with near matches for the first that has no senses."""
        for text in texts:
            if not isinstance(text, str):
                raise InputError(f"A term is text, such as 'dog' or 'dog.n.01', not {text!r}.")
        known = self.read(texts)
        terms = []
        for text in texts:
            if text not in known:
                raise self.unknown(text)
            terms.append(known[text].only(pos))
            if pos and not terms[-1].synsets:
                raise UnknownTermError(lacks_class(text, pos))
        return terms

    def read(self, texts: Iterable[str]) -> dict[str, Term]:
        """The terms of those texts that name something."""
        pending = list({text: None for text in texts if _POSSIBLE.fullmatch(text)})
        known: dict[str, Term] = {}
        for way in (self._names, self._words, self._codes, self._tagged_words, self._loose_words):
            if not pending:
                break
            known |= way(pending)
            pending = [text for text in pending if text not in known]
        return known

    def unknown(self, text: str) -> UnknownTermError:
        """The error for a text that names nothing."""
        if not text.strip():
            return UnknownTermError("The term is empty.")
        if not _POSSIBLE.fullmatch(text):
            return UnknownTermError(f"A term is valid text of at most {LONGEST_TERM} characters.")
        folded = text.strip().casefold()
        numbered = _NUMBERED.fullmatch(folded)
        word = numbered["word"] if numbered else folded.partition("%")[0]
        if word != folded and (term := self._words([word]).get(word)):
            near = (term.of_class(word_class(numbered["pos"])) if numbered else []) or term.synsets
        else:
            near = self.vocabulary.near_matches(word)
        message = f"{text!r} is not in {self._store.manifest.name}."
        if near:
            message += f" Did you mean {', '.join(near[:5])}?"
        return UnknownTermError(message, near)

    def _find(self, query: str, keys: Iterable[str]) -> dict[str, Found]:
        found: dict[str, Found] = {}
        if distinct := list(set(keys)):
            for row in self._store.run(cypher_file(f"terms/{query}"), keys=distinct):
                found.setdefault(row["key"], []).append((row["id"], row["pos"]))
        return found

    def _exact(self, query: str, spellings: Iterable[tuple[str, str]]) -> dict[str, Term]:
        """Each text whose key, of the (text, key) `spellings`, names a synset."""
        pairs = list(spellings)
        found = self._find(query, [key for _, key in pairs])
        return {text: _term(text, found[key]) for text, key in pairs if key in found}

    def _names(self, texts: list[str]) -> dict[str, Term]:
        return self._exact("by_id", ((t, "_".join(t.lower().split())) for t in texts if "." in t))

    def _codes(self, texts: list[str]) -> dict[str, Term]:
        offsets = []
        for text in texts:
            offsets.append((text, text.strip()))
            if found := _OFFSET.fullmatch(text.strip().lower()):
                number, pos = int(found[1] or found[4]), word_class(found[2] or found[3])
                offsets += [(text, f"{number:08d}-{p}") for p in ("as" if pos == "a" else pos)]
        keys = ((text, key) for text in texts for key in (sense_key(text), text.strip()))
        return self._exact("by_offset", offsets) | self._exact("by_sense_key", keys)

    def _words(self, texts: list[str], forms: Forms = base_forms) -> dict[str, Term]:
        irregular = self.irregular
        tries = {
            text: [(pos, form) for pos in PARTS_OF_SPEECH for form in forms(word, pos, irregular)]
            for text, word in zip(texts, map(word_id, texts), strict=True)
        }
        senses = self._find("by_word", (form for tried in tries.values() for _, form in tried))
        terms = {}
        for text, tried in tries.items():
            found: dict[tuple[str, str], str] = {}
            for pos, form in tried:
                for synset in senses.get(form, ()):
                    if word_class(synset[1]) == pos:
                        found.setdefault(synset, form)
            if found:
                terms[text] = _term(text, list(found), dict.fromkeys(found.values()))
        return terms

    def _loose_words(self, texts: list[str]) -> dict[str, Term]:
        return self._words(texts, looser_forms)

    def _tagged_words(self, texts: list[str]) -> dict[str, Term]:
        """`dog#n`, `dog-n`, `dog#n#1`, and `domestic_dog.n.01` by a lemma that is not the first."""
        tagged = {
            text: found.groupdict()
            for text in texts
            if (found := _NUMBERED.fullmatch(low := text.strip().lower()))
            or (found := _SUFFIXED.fullmatch(low))
        }
        words = self._words([tag["word"] for tag in tagged.values() if not tag.get("number")])
        senses = self._find("by_word", [word_id(tag["word"]) for tag in tagged.values()])
        terms = {}
        for text, tag in tagged.items():
            pos = word_class(tag["pos"].replace("j", "a"))
            if number := int(tag.get("number") or 0):
                among = "as" if tag["pos"] == "a" else tag["pos"]
                listed = [s for s in senses.get(word_id(tag["word"]), ()) if s[1] in among]
                if number <= len(listed):
                    terms[text] = _term(text, [listed[number - 1]])
            elif not tag.get("number") and (word := words.get(tag["word"])) and pos in word.classes:
                terms[text] = word.only(pos)._replace(text=text)
        return terms


def lacks_class(text: str, pos: str) -> str:
    return f"{text!r} has no {PARTS_OF_SPEECH[pos]} sense."
