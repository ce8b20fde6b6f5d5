"""Telling whether a passage is English, which is the only language that the methods know."""

import runpy
from collections.abc import Sequence
from functools import cache
from pathlib import Path

from sensegraph.base.lazy import lazy_imports
from sensegraph.graph.tagged_text import Passage
from sensegraph.graph.text import STOP_WORDS
from sensegraph.semantics.disambiguation.inventory import SenseInventory

with lazy_imports(globals()):
    import spacy

_NEIGHBOURS = ("de", "es", "fr", "it", "nl", "pt")
"""Languages with so many words that look English that a short text can pass for it."""


def is_foreign(inventory: SenseInventory, passage: Passage) -> bool:
    """Return whether a passage seems not to be English.

    It does if it has more function words of another language than of English, or if it has few
    English function words and more unknown words than known ones.
    """
    words = [word for sentence in passage.sentences for word in sentence.words if word.isalpha()]
    english = sum(len(word) > 2 and word.lower() in STOP_WORDS for word in words)
    strange = [word for word in words if not _is_familiar(inventory, word)]
    least = max(english, 1)
    if len(strange) > least and _foreign_function_words(passage, strange) > least:
        return True
    if 10 * english >= len(words):
        return False
    # Names and long technical terms are of no one language.
    unknown = sum(not word.istitle() and (len(word) < 8 or not word.isascii()) for word in strange)
    return unknown >= 3 and unknown > len(words) - len(strange)


def _is_familiar(inventory: SenseInventory, word: str) -> bool:
    """Return whether a word is a stop word, or is in the wordnet and long or ever tagged.

    WordNet has many short words of other languages, as abbreviations or rare names.
    """
    stem = inventory.stem(word)
    if not stem:
        return word.isascii()
    entries = [pos for pos in "nvar" if inventory.senses(stem, pos)]
    return any(len(stem) > 4 or inventory.frequency(stem, pos) for pos in entries)


def _foreign_function_words(passage: Passage, words: Sequence[str]) -> int:
    """Return how many of `words`, names aside, are function words of the likeliest language."""
    openings = {sentence.words[0] for sentence in passage.sentences}
    inner = [word for sentence in passage.sentences for word in sentence.words[1:]]
    if 3 * sum(word.istitle() for word in inner) > 2 * sum(word.islower() for word in inner):
        openings = set()  # as in "Le Corbusier met Charles de Gaulle"
    plain = [word.lower() for word in words if word.islower() or word in openings]
    return max(sum(word in _stop_words(code) for word in plain) for code in _NEIGHBOURS)


@cache
def _stop_words(code: str) -> frozenset[str]:
    """Return spaCy's stop words of a language, from its file: importing French takes seconds."""
    file = Path(spacy.__file__).parent / "lang" / code / "stop_words.py"
    return frozenset(runpy.run_path(str(file))["STOP_WORDS"])
