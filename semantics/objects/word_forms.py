"""From a word to its base forms and synsets, by number and in NLTK's order."""

from collections.abc import Iterable
from functools import cached_property
from itertools import compress

from sensegraph.base.errors import WordNetError
from sensegraph.graph.index.wordnet import WordnetIndex
from sensegraph.graph.languages import ENGLISH
from sensegraph.graph.schema import read_pos, spelt_pos
from sensegraph.semantics.lookup.morphology import (
    ENDINGS,
    Irregular,
    Written,
    base_forms,
    inflecting,
)
from sensegraph.semantics.lookup.words import irregular_forms
from sensegraph.semantics.objects.table import Memo

Pos = str | Iterable[str] | None
"""NLTK's letter, several of them, or a name or tag such as `noun` or `NNS`."""

FILE_ORDER = "arnv"
"""The order in which NLTK lists the parts of speech of a whole wordnet."""

_CLASSES = {ord(pos): pos for pos in "nvar"} | {ord("s"): "a"}
_SATELLITE = ord("s")


def pos_letters(pos: Pos, default: str = "nvar") -> str:
    """Return the letters that a `pos` argument asks for, in order."""
    if pos is None:
        return default
    if not isinstance(pos, str):
        return "".join(map(pos_letters, pos))
    if spelt_pos(pos):
        return read_pos(pos) or ""
    if pos.strip("nvasr"):
        raise WordNetError(
            f"{pos!r} is not a part of speech that a wordnet has. Use wn.NOUN, wn.VERB, wn.ADJ or "
            "wn.ADV, or a Penn or Universal tag for one of them."
        )
    return pos


def is_of(pos: str, letters: str) -> bool:
    """Return whether a synset's part of speech is among these. `a` includes the satellites."""
    return pos in letters or (pos == "s" and "a" in letters)


class WordForms:
    """Finds the words of a wordnet's own language. Each is given as its `word_id`."""

    def __init__(self, index: WordnetIndex) -> None:
        self._index = index
        self._is_english = index.manifest.language == ENGLISH
        self._entries = Memo(self._read_entries, 64)  # a base is tried under several classes

    @cached_property
    def _irregular(self) -> Irregular:
        return irregular_forms(self._index)

    @cached_property
    def _irregular_words(self) -> set[str]:
        return {form for form, _ in self._irregular}

    def _read_entries(self, word: str) -> dict[str, list[int]]:
        row = self._index.words.find(word)
        return self._entries_at(row) if row >= 0 else {}

    def _entries_at(self, row: int) -> dict[str, list[int]]:
        """Return a word's senses under each part of speech, and its satellites again under `s`."""
        index = self._index
        kinds, synsets = index.synset_pos, index.sense_synsets
        entries: dict[str, list[int]] = {}
        for sense in range(index.word_starts[row], index.word_starts[row + 1]):
            kind = kinds[synsets[sense]]
            entries.setdefault(_CLASSES[kind], []).append(sense)
            if kind == _SATELLITE:
                entries.setdefault("s", []).append(sense)
        return entries

    def synsets(self, word: str, pos: str) -> list[int]:
        """Return the synsets of exactly this word in one part of speech, by sense number."""
        synsets = self._index.sense_synsets
        return [*{synsets[sense]: None for sense in self._entries[word].get(pos, ())}]

    def analyses(self, form: str, exceptions: bool) -> list[tuple[str, str, list[int]]]:
        """Return each part of speech and word that `form` is or inflects, with the senses."""
        irregular, entries = self._irregular if exceptions else {}, self._entries
        own, bases = entries[form], []
        may_inflect = form.endswith(ENDINGS) or form in self._irregular_words
        for pos in "nvar" if may_inflect else "":
            if self._is_english:
                proposed = base_forms(form, pos, irregular)[1:]
            else:
                proposed = [*irregular.get((form, pos), ())]
            for base in proposed:
                if base != form and (senses := entries[base].get(pos)):
                    bases.append((pos, base, senses))
        found = [(pos, form, senses) for pos, senses in own.items() if pos != "s"]
        return found + self._inflecting(form, bases, bool(own)) if bases else found

    def _inflecting(
        self, form: str, bases: list[tuple[str, str, list[int]]], is_word: bool
    ) -> list[tuple[str, str, list[int]]]:
        """Return the bases without the senses that do not inflect, such as Washington's *WA*."""
        spelt = self._index.sense_lemmas
        if not self._is_english or all(
            pos == "v" or all(spelt[sense].islower() for sense in senses)
            for pos, _, senses in bases
        ):
            return bases
        written = [self._written(pos, senses) for pos, _, senses in bases]
        kept = inflecting(form, written, is_word=is_word)
        return [
            (pos, base, [*compress(senses, its)])
            for (pos, base, senses), its in zip(bases, kept, strict=True)
            if any(its)
        ]

    def _written(self, pos: str, senses: list[int]) -> list[Written]:
        index = self._index
        return [
            Written(
                pos,
                index.sense_lemmas[sense],
                index.is_instance(index.sense_synsets[sense]),
                any(index.sense_counts[later] for later in senses[at:]),
            )
            for at, sense in enumerate(senses)
        ]

    @cached_property
    def all_words(self) -> dict[str, str]:
        """The parts of speech of every word, with `_` for a space, in the order of the files."""
        names = [word.replace(" ", "_") for word in self._index.words.tolist()]
        words = {name: "".join(self._entries_at(row)) for row, name in enumerate(names)}
        names.sort()
        return {name: words[name] for pos in FILE_ORDER for name in names if pos in words[name]}
