"""Which written words a typed one can stand for, when accents or vowel signs are left out."""

import re
import unicodedata
from collections.abc import Iterable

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
