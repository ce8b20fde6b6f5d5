"""Reading terms: words in any form, synset names, offsets and sense keys."""

import re
from collections.abc import Iterable, Sequence
from functools import cached_property
from typing import NamedTuple

from sensegraph import limits
from sensegraph.base.errors import InputError, UnknownTermError
from sensegraph.graph.languages import language_code, language_name
from sensegraph.graph.schema import PARTS_OF_SPEECH, read_pos, spelt_pos, word_class
from sensegraph.graph.store import Store
from sensegraph.graph.text import sense_key, word_id
from sensegraph.semantics.lookup.morphology import Irregular, respellings
from sensegraph.semantics.lookup.spelling import Vocabulary
from sensegraph.semantics.lookup.words import Found, Reading, Words, find, not_loaded

_MOST_RECENT = 50_000
_CANDIDATES = 20

# Lone surrogates are bytes that were not text, and no store takes them.
_VALID_TEXT = re.compile("[^\ud800-\udfff]+")
_NUMBERED = re.compile(r"(?P<word>.+)[.#](?P<pos>[nvasr])(?:[.#](?P<number>\d{1,4}))?")
_SUFFIXED = re.compile(r"(?P<word>.+)-(?P<pos>[nvasrj])")
_LABELLED = re.compile(r"(?P<word>.+)#(?P<pos>[a-z]+)(?:#(?P<number>\d{1,4}))?")
_OFFSET = re.compile(r"(?:wn:)?(?:(\d{5,8})[-.#]?([nvasr])|([nvasr])(\d{8}))")
_FROM_NLTK = re.compile(r"\s*(?:(?:Synset|Lemma)\(['\"])?(.+?\.[nvasr]\.\d+)(?:\..+|['\"]\))\s*")
_QUALIFIED = re.compile(r"(?P<term>.+)@(?P<language>[^\W\d_]{2,12}(?:-\w+)*)\s*")


class Term(NamedTuple):
    """How a term was read."""

    text: str
    synsets: tuple[str, ...]
    """By part of speech and word. The commonest sense is first, and leads its part of speech."""
    classes: tuple[str, ...]
    """The part of speech of each synset: n, v, a or r."""
    words: tuple[str, ...] = ()
    """What the text was read as (`goose` for `Geese`, `chien@fra`); none if it names one synset."""
    readings: tuple[Reading, ...] = ()
    """For each synset, the word that has it and how common that is."""

    @property
    def commonest_first(self) -> list[str]:
        """The synsets by tag count alone, whatever their part of speech: the order of ties."""
        return [its.synset for its in sorted(self.readings, key=lambda its: -its.tags)]

    def of_class(self, pos: str) -> list[str]:
        """The synsets of one part of speech. `a` includes the satellites, and `s` is only those."""
        return [its.synset for its in self.readings if pos in (its.pos, word_class(its.pos))]

    def only(self, pos: str | None) -> "Term":
        """This term with just the synsets and words of one part of speech, if one is given."""
        if pos is None:
            return self
        kept = set(self.of_class(pos))
        return _term(self.text, [its for its in self.readings if its.synset in kept])


def _term(text: str, found: Found) -> Term:
    return Term(
        text,
        tuple([its.synset for its in found]),
        tuple([word_class(its.pos) for its in found]),
        tuple({its.word: None for its in found if its.word}),
        tuple(found),
    )


class _Tagged(NamedTuple):
    """A word with a part of speech, and perhaps a sense number."""

    word: str
    pos: str
    number: int | None


def _tagged(text: str) -> _Tagged | None:
    low = text.strip().lower()
    found = _NUMBERED.fullmatch(low) or _SUFFIXED.fullmatch(low) or _LABELLED.fullmatch(low)
    if not (found and spelt_pos(found["pos"]) and (pos := read_pos(found["pos"]))):
        return None
    number = found.groupdict().get("number")
    return _Tagged(found["word"], pos, int(number) if number else None)


class Terms:
    """Reads terms against one store, many at a time."""

    def __init__(self, store: Store, languages: tuple[str, ...] = ()) -> None:
        self._store = store
        self._recent: dict[str, Term] = {}
        self.languages = languages
        """The languages that words are read in, in order. If none, the wordnet's own."""
        self._loaded = {code: Words(store, code) for code in store.manifest.languages}
        self._own = self._loaded[store.manifest.language]
        self._spoken = [self._loaded[code] for code in languages] or [self._own]
        self._in_one: dict[str, Terms] = {}

    @cached_property
    def vocabulary(self) -> Vocabulary:
        return Vocabulary(self._store, self.languages)

    @property
    def irregular(self) -> Irregular:
        return self._own.irregular

    def require(self, texts: Sequence[str], pos: str | None = None) -> list[Term]:
        """Each text's term, or an error with near matches for the first that has no senses."""
        for text in texts:
            if not isinstance(text, str):
                raise InputError(
                    f"A term is text, such as 'dog' or 'dog.n.01', not a {type(text).__name__}. "
                    "Of a sense, give `.synset`; of one of NLTK's synsets, `.name()`."
                )
        known = self._recent if len(self._recent) < _MOST_RECENT else {}
        self._recent = known
        if new := [text for text in texts if text not in known]:
            known |= self.read(new)
        terms = []
        for text in texts:
            if text not in known:
                raise self.unknown(text)
            terms.append(known[text].only(pos))
            if pos and not terms[-1].synsets:
                raise self.without_class(text, pos)
        return terms

    def read(self, texts: Iterable[str]) -> dict[str, Term]:
        """The terms of those texts that name something."""
        pending = list({text: None for text in texts if _is_possible(text)})
        known: dict[str, Term] = {}
        for way in _WAYS:
            if not pending:
                break
            known |= way(self, pending)
            pending = [text for text in pending if text not in known]
        return known

    def unknown(self, text: str) -> UnknownTermError:
        """The error for a text that names nothing."""
        if not text.strip():
            return UnknownTermError("The term is empty.")
        if not _is_possible(text):
            return UnknownTermError(
                f"A term is valid text of at most {limits.LONGEST_TERM} characters."
            )
        manifest = self._store.manifest
        if qualified := _QUALIFIED.fullmatch(text):
            if (code := language_code(qualified["language"])) not in self._loaded:
                return UnknownTermError(not_loaded(manifest, code))
            error = self._only(code).unknown(qualified["term"])
            near = [s if "@" in s else f"{s}@{code}" for s in error.suggestions]
            return self._only(code)._not_found(qualified["term"], near)
        folded = text.strip().casefold()
        tagged = _tagged(text)
        word = tagged.word if tagged else folded.partition("%")[0]
        if word != folded and (term := self._any_words([word]).get(word)):
            if tagged and not term.of_class(tagged.pos):
                return self.without_class(word, tagged.pos)
            return self._not_found(text, term.of_class(tagged.pos) if tagged else term.synsets)
        elsewhere = [
            f"{word}@{code}"
            for code, words in self._loaded.items()
            if words not in self._spoken and words.read([word], loose=False)
        ]
        return self._not_found(text, [*elsewhere, *self.vocabulary.near_matches(word)])

    def without_class(self, text: str, pos: str) -> UnknownTermError:
        """The error for a term that lacks a part of speech, with related words that have it."""
        word = word_id(text)
        stem = word[: max(4, len(word) // 2)]
        like = [
            *(spelling for spelling in respellings(word) if spelling in self.vocabulary.frequency),
            *self.vocabulary.completions(word, _CANDIDATES),
            *(w for w in self.vocabulary.near_matches(word, _CANDIDATES) if w.startswith(stem)),
        ]
        read = self._words(like)
        near = [w for w in dict.fromkeys(like) if w in read and read[w].of_class(pos)]
        return UnknownTermError(lacks_class(text, pos), near)

    def _not_found(self, text: str, near: Sequence[str]) -> UnknownTermError:
        within = f" in {' or '.join(map(language_name, self.languages))}" if self.languages else ""
        return UnknownTermError(f"{text!r} is not in {self._store.manifest.name}{within}.", near)

    def _only(self, code: str) -> "Terms":
        if code not in self._in_one:
            self._in_one[code] = Terms(self._store, (code,))
        return self._in_one[code]

    def _exact(self, query: str, spellings: Iterable[tuple[str, str]]) -> dict[str, Term]:
        """Each text whose key, of the (text, key) `spellings`, names a synset."""
        pairs = list(spellings)
        found = find(self._store, query, [key for _, key in pairs])
        return {text: _term(text, found[key]) for text, key in pairs if key in found}

    def _names(self, texts: list[str]) -> dict[str, Term]:
        return self._exact("by_id", ((t, "_".join(t.lower().split())) for t in texts if "." in t))

    def _codes(self, texts: list[str]) -> dict[str, Term]:
        offsets = []
        for text in texts:
            offsets.append((text, text.strip()))
            if found := _OFFSET.fullmatch(text.strip().lower()):
                number, pos = int(found[1] or found[4]), word_class(found[2] or found[3])
                for its in "as" if pos == "a" else pos:
                    offsets.append((text, f"{self._store.manifest.id_prefix}{number:08d}-{its}"))
        keys = ((text, key) for text in texts for key in (sense_key(text), text.strip()))
        return self._exact("by_offset", offsets) | self._exact("by_sense_key", keys)

    def _from_nltk(self, texts: list[str]) -> dict[str, Term]:
        """`Synset('dog.n.01')` and `Lemma('dog.n.01.dog')`, as files made with NLTK have them."""
        names = {text: found[1] for text in texts if (found := _FROM_NLTK.fullmatch(text))}
        read = self._names(list(names.values()))
        return {t: read[name]._replace(text=t) for t, name in names.items() if name in read}

    def _qualified(self, texts: list[str]) -> dict[str, Term]:
        """`chien@fra`, which is French whatever the other terms are."""
        asked: dict[str, dict[str, str]] = {}
        for text in texts:
            if "@" in text and (found := _QUALIFIED.fullmatch(text)):
                asked.setdefault(language_code(found["language"]), {})[text] = found["term"]
        terms: dict[str, Term] = {}
        for code in asked.keys() & self._loaded.keys():
            read = self._only(code).read(asked[code].values())
            terms |= {
                t: read[bare]._replace(text=t) for t, bare in asked[code].items() if bare in read
            }
        return terms

    def _words(self, texts: list[str], *, loose: bool = False) -> dict[str, Term]:
        terms: dict[str, Term] = {}
        for words in self._spoken:
            for text, found in words.read(
                [t for t in texts if t not in terms], loose=loose
            ).items():
                terms[text] = _term(text, found)
        return terms

    def _loose_words(self, texts: list[str]) -> dict[str, Term]:
        return self._words(texts, loose=True)

    def _any_words(self, texts: list[str]) -> dict[str, Term]:
        terms = self._words(texts)
        rest = [text for text in texts if text not in terms]
        return terms | self._loose_words(rest) if rest else terms

    def _tagged_words(self, texts: list[str]) -> dict[str, Term]:
        """`dog#n`, `dog#NN`, `dog-n`, `dog#n#1`, and `domestic_dog.n.01` by any of its lemmas."""
        tagged = {text: tag for text in texts if (tag := _tagged(text))}
        words = self._any_words([tag.word for tag in tagged.values() if tag.number is None])
        entries: dict[tuple[str, str], Found] = {}
        for language in reversed(dict.fromkeys([*self._spoken, self._own])):
            entries |= language.entries(word_id(t.word) for t in tagged.values() if t.number)
        terms = {}
        for text, (word, pos, number) in tagged.items():
            if number:
                senses = entries.get((word_class(pos), word_id(word)), ())
                # `A` and `a` may be two senses of one synset.
                listed = [*{Reading(*s[:2]): None for s in senses if pos != "s" or s.pos == "s"}]
                if number <= len(listed):
                    terms[text] = _term(text, [listed[number - 1]])
            elif number is None and word in words and words[word].of_class(pos):
                terms[text] = words[word].only(pos)._replace(text=text)
        return terms


_WAYS = (
    Terms._names,
    Terms._qualified,
    Terms._words,
    Terms._codes,
    Terms._tagged_words,
    Terms._from_nltk,
    Terms._loose_words,
)


def lacks_class(text: str, pos: str) -> str:
    return f"{text!r} has no {PARTS_OF_SPEECH.get(pos, 'satellite adjective')} sense."


def _is_possible(text: str) -> bool:
    return len(text) <= limits.LONGEST_TERM and bool(_VALID_TEXT.fullmatch(text))
