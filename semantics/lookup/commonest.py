"""The commonest sense of a word and its base form, found without reading the other senses."""

from functools import cached_property
from typing import NamedTuple

from sensegraph import limits
from sensegraph.graph.languages import ENGLISH
from sensegraph.graph.schema import PARTS_OF_SPEECH
from sensegraph.graph.store import Store
from sensegraph.semantics.lookup.morphology import base_forms
from sensegraph.semantics.lookup.terms import Terms

_CLASSES = {ord(pos): pos for pos in PARTS_OF_SPEECH} | {ord("s"): "a"}


class WordSense(NamedTuple):
    """A synset's number, and the word that has it as the wordnet writes it."""

    synset: int
    lemma: str


class Commonest:
    """Finds the first sense that `Terms.read` gives. A test holds the two equal.

    Most running words have one base form and part of speech that is commoner than the rest, or
    have none. Those take a short cut, and every other term is read in full.
    """

    def __init__(self, store: Store, terms: Terms) -> None:
        self._store, self._terms = store, terms
        self._is_english = {store.manifest.language, *terms.languages} == {ENGLISH}

    def first(self, text: str, pos: str | None) -> WordSense | None:
        """Return the commonest sense of a term, or None if it has none."""
        is_plain = text.isascii() and text.isalpha() and len(text) <= limits.LONGEST_TERM
        if not (is_plain and self._is_english) or pos == "s":
            return next(iter(self.every(text, pos)), None)
        index, word = self._store.index, text.lower()
        entries = self._entries(word)
        if not entries and self._has_no_accents and index.synset_offsets.find(text) < 0:
            return None
        if pos and entries and not (entries := [its for its in entries if its[1] == pos]):
            return None
        entries.sort(reverse=True)
        if entries and (len(entries) == 1 or entries[0][0] > entries[1][0]):
            _, _, base, sense = entries[0]
            lemma = index.sense_lemmas[sense]
            if base == word or lemma.islower():  # a name or a symbol may not inflect
                return WordSense(index.sense_synsets[sense], lemma)
        return next(iter(self.every(text, pos)), None)

    def every(self, text: str, pos: str | None) -> list[WordSense]:
        """Return all the senses of a term, the commonest first."""
        index, found = self._store.index, []
        term = self._terms.read([text]).get(text)
        readings = term.only(pos).readings if term else ()
        for reading in (*readings[:1], *sorted(readings[1:], key=lambda its: -its.tags)):
            synset = index.synset_ids.find(reading.synset)
            lemma = reading.lemma or next(iter(index.synset_lemmas[synset]), "")
            found.append(WordSense(synset, lemma))
        return found

    def _entries(self, word: str) -> list[tuple[int, str, str, int]]:
        """Return the highest tag count, part of speech, base and first sense of each entry."""
        index, irregular = self._store.index, self._terms.irregular
        classes: dict[str, str] = {}
        for pos in PARTS_OF_SPEECH:
            for base in base_forms(word, pos, irregular):
                classes[base] = classes.get(base, "") + pos
        entries = []
        for base, wanted in classes.items():
            if (row := index.words.find(base)) < 0:
                continue
            found: dict[str, list[int]] = {}
            for sense in range(index.word_starts[row], index.word_starts[row + 1]):
                pos = _CLASSES[index.synset_pos[index.sense_synsets[sense]]]
                if pos in wanted:
                    found.setdefault(pos, []).append(sense)
            for pos, senses in found.items():
                tags = max(index.sense_counts[senses[0] : senses[-1] + 1])
                entries.append((tags, pos, base, senses[0]))
        return entries

    @cached_property
    def _has_no_accents(self) -> bool:
        """Whether no word could have been typed with its accents left out."""
        return bytes(self._store.index.file.column("words")["utf8"]).isascii()


def base_form(text: str, sense: WordSense | None) -> str:
    """Return the lemma of a text's sense, with capitals only if the text has them too.

    So *Kennedys* gives *Kennedy*, but *It* gives *it* rather than *IT*. With no sense, the text is
    returned as it is.
    """
    if sense is None:
        return text
    return sense.lemma if text.lstrip().startswith(sense.lemma[:2]) else sense.lemma.lower()
