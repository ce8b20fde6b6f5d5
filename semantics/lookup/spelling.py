"""Matching what people type to written words: left-out accents, completions and corrections."""

import heapq
import re
import unicodedata
from bisect import bisect_left
from collections.abc import Iterable, Sequence

from sensegraph.base.lazy import lazy_imports
from sensegraph.graph.index.wordnet import WordnetIndex
from sensegraph.graph.text import word_id

with lazy_imports(globals()):
    from rapidfuzz import distance, process

POINTED_SCRIPT = re.compile("[\u05d0-\u06ff]")
"""Hebrew and Arabic, whose vowel signs dictionaries write and other texts do not."""

_POINTS = re.compile("[\u0591-\u05bd\u05bf\u05c1\u05c2\u05c4-\u05c7\u0640\u064b-\u0652\u0670]")
_ACCENTS = re.compile("[\u0300-\u036f\u0653-\u0655]")
_OWN_LETTERS = {
    **dict.fromkeys(("spa", "glg", "eus"), "ñ"),
    **dict.fromkeys(("fin", "swe"), "åäö"),
    **dict.fromkeys(("dan", "nno", "nob"), "å"),
    **dict.fromkeys(("bul", "rus", "ukr"), "йї"),
}
"""They look like accented letters, but a word without the mark is another word."""
_VARIANTS = str.maketrans(
    {"œ": "oe", "ı": "i", "\u0327": "\u0326"}  # Romanian is printed with cedillas and with commas
    | {chr(katakana): chr(katakana - 0x60) for katakana in range(0x30A1, 0x30F7)}
)
_STROKES = str.maketrans("łđ", "ld")


def _letters(word: str) -> str:
    return unicodedata.normalize("NFD", word).translate(_VARIANTS)


def _bare(word: str) -> str:
    return _ACCENTS.sub("", _POINTS.sub("", _letters(word))).translate(_STROKES)


class Spellings:
    """Finds the `word_id`s of one language that were typed without some of their marks."""

    def __init__(self, accented: Iterable[str], language: str) -> None:
        self._own_letters = _OWN_LETTERS.get(language, "")
        self._by_bare: dict[str, list[str]] = {}
        for word in sorted(accented):
            self._by_bare.setdefault(_bare(word), []).append(word)

    def accented(self, typed: str) -> list[str]:
        """Return the words with every mark that was typed, and maybe more: `élève` for `eleve`."""
        bare = _bare(typed)
        return [word for word in (bare, *self._by_bare.get(bare, ())) if self._fits(typed, word)]

    def pointed(self, typed: str) -> list[str]:
        """Return the words that differ only by vowel signs, none of them against those typed."""
        plain = _POINTS.sub("", typed)
        found = [word for word in self.accented(typed) if _POINTS.sub("", word) == plain]
        return list(dict.fromkeys([typed, *found, plain]))

    def _fits(self, typed: str, word: str) -> bool:
        if any(typed.count(letter) != word.count(letter) for letter in self._own_letters):
            return False
        written = iter(_letters(word))
        return all(
            any(letter in (its, its.translate(_STROKES)) for its in written)
            for letter in _letters(typed)
        )


def word_frequencies(index: WordnetIndex, language: str) -> dict[str, int]:
    """Return each word of a loaded language with its tag counts, plus one for each sense."""
    if language == index.manifest.language:
        return dict(zip(index.words.tolist(), index.word_frequencies, strict=True))
    place = list(index.manifest.translations).index(language)
    start, end = index.language_starts[place : place + 2]
    words = (id_.rpartition("@")[0] for id_ in index.foreign_words.tolist(start, end))
    return dict(zip(words, index.foreign_frequencies[start:end], strict=True))


class Vocabulary:
    """All words of some languages, for completing and correcting what is typed."""

    def __init__(self, index: WordnetIndex, languages: Sequence[str] = ()) -> None:
        self.frequency: dict[str, int] = {}
        """The `word_frequencies` of each word, in the first of the languages that has it."""
        for code in reversed(languages or [index.manifest.language]):
            self.frequency |= word_frequencies(index, code)
        self.words = sorted(self.frequency)

    def completions(self, prefix: str, limit: int) -> list[str]:
        """Return the most frequent words that start with `prefix`, itself first if it is a word."""
        prefix = word_id(prefix)
        start = bisect_left(self.words, prefix)
        found = self.words[start : bisect_left(self.words, f"{prefix}\U0010ffff", start)]
        return heapq.nsmallest(limit, found, key=lambda w: (w != prefix, -self.frequency[w]))

    def near_matches(self, text: str, limit: int = 5) -> list[str]:
        """Return the words that are a few typing slips away from `text`.

        Those that sound alike come first, then the nearest, then those with the same letters.
        """
        text = word_id(text)
        slips = 1 + (len(text) > 3) + (len(text) > 8)
        found = process.extract(
            text, self.words, scorer=distance.OSA.distance, score_cutoff=slips, limit=None
        )
        sound, letters = _sound(text), sorted(text)
        ranked = sorted(
            (_sound(word) != sound, edits, sorted(word) != letters, -self.frequency[word], word)
            for word, edits, _ in found
        )
        return [word for *_, word in ranked[:limit]]


def _sound(word: str) -> str:
    """Return a spelling that words share if they sound alike, as `elefant` and `elephant` do."""
    return re.sub(r"(.)\1", r"\1", word.replace("ph", "f"))
