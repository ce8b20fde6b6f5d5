"""Matching what people type to written words: left-out accents, completions and corrections."""

import heapq
import re
import unicodedata
from bisect import bisect_left
from collections.abc import Iterable, Sequence

from sensegraph.graph.store import Store, cypher_file
from sensegraph.graph.text import word_id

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
    """Of one language. All words are `word_id`s."""

    def __init__(self, accented: Iterable[str], language: str) -> None:
        self._own_letters = _OWN_LETTERS.get(language, "")
        self._by_bare: dict[str, list[str]] = {}
        for word in sorted(accented):
            self._by_bare.setdefault(_bare(word), []).append(word)

    def accented(self, typed: str) -> list[str]:
        """The words that have every mark that was typed, and maybe more: `élève` for `eleve`."""
        bare = _bare(typed)
        return [word for word in (bare, *self._by_bare.get(bare, ())) if self._fits(typed, word)]

    def pointed(self, typed: str) -> list[str]:
        """The words that differ by vowel signs alone, and have none that goes against the typed."""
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


class Vocabulary:
    def __init__(self, store: Store, languages: Sequence[str] = ()) -> None:
        self.frequency: dict[str, int] = {}
        """Each word's tag counts, plus one for each of its senses."""
        for code in reversed(languages or [store.manifest.language]):
            query = "vocabulary" if code == store.manifest.language else "foreign_vocabulary"
            found = store.columns(cypher_file(f"terms/{query}"), language=code)
            self.frequency.update(zip(found["word"], found["frequency"], strict=True))
        self.words = sorted(self.frequency)

    def completions(self, prefix: str, limit: int) -> list[str]:
        """The most frequent words that start with `prefix`, itself first if it is a word."""
        prefix = word_id(prefix)
        start = bisect_left(self.words, prefix)
        found = self.words[start : bisect_left(self.words, f"{prefix}\U0010ffff", start)]
        return heapq.nsmallest(limit, found, key=lambda w: (w != prefix, -self.frequency[w]))

    def near_matches(self, text: str, limit: int = 5) -> list[str]:
        """The words fewest typing slips away: those that sound alike first, then those with
        the same letters, then the frequent."""
        from rapidfuzz import process
        from rapidfuzz.distance import OSA

        text = word_id(text)
        slips = 1 + (len(text) > 3) + (len(text) > 8)
        found = process.extract(
            text, self.words, scorer=OSA.distance, score_cutoff=slips, limit=None
        )
        sound, letters = _sound(text), sorted(text)
        ranked = sorted(
            (_sound(word) != sound, distance, sorted(word) != letters, -self.frequency[word], word)
            for word, distance, _ in found
        )
        return [word for *_, word in ranked[:limit]]


def _sound(word: str) -> str:
    """Without what people cannot hear: `elefant` is nearer to `elephant` than to `elegant`."""
    return re.sub(r"(.)\1", r"\1", word.replace("ph", "f"))
