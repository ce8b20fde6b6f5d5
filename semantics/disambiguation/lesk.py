"""Lesk's methods, which choose the sense whose gloss shares most words with the sentence."""

from functools import lru_cache, partial

import numpy as np
from scipy import sparse

from sensegraph.base.array_cache import Arrays, cached_arrays, packed, unpacked
from sensegraph.base.progress import say
from sensegraph.semantics.disambiguation.inventory import SenseInventory
from sensegraph.semantics.disambiguation.questions import Context, Question, Verdict, strongest
from sensegraph.semantics.disambiguation.results import Clue


class GlossWords:
    """Which stems occur in each synset's definition and examples, and which are its lemmas."""

    def __init__(self, inventory: SenseInventory) -> None:
        arrays = cached_arrays(inventory.cache_path("gloss-words-1.npz"), lambda: _index(inventory))
        self.columns = {stem: at for at, stem in enumerate(unpacked(arrays["stems"]))}
        shape = (len(inventory.ids), len(self.columns))
        self.words, self.lemmas = (
            sparse.csr_array((arrays[f"{name}_weights"], tuple(arrays[name])), shape)
            for name in ("words", "lemmas")
        )
        """Matrices of synsets by stems. `words` is 1 where the gloss has the stem; `lemmas` is
        the share of the stem's tagged uses that have this synset."""
        self.rarity = np.log(shape[0] / (1 + self.words.sum(axis=0)))
        """Each stem's inverse document frequency."""


def _index(inventory: SenseInventory) -> Arrays:
    say(f"Indexing the glosses of {inventory.name}")
    columns: dict[str, int] = {}
    words = [
        (synset, columns.setdefault(stem, len(columns)))
        for synset, definition in enumerate(inventory.definitions.tolist())
        for stem in dict.fromkeys(
            inventory.stems(" ".join([definition, *inventory.examples[synset]]))
        )
    ]
    named = [
        (sense, columns.setdefault(stem, len(columns)))
        for sense, lemma in enumerate(inventory.lemmas)
        if lemma.isalpha() and (stem := inventory.stem(lemma))
    ]
    senses, stems = np.array(named, np.int32).reshape(-1, 2).T
    uses = inventory.counts[senses] + 1 / inventory.numbers[senses]
    return {
        "stems": packed(list(columns)),
        "words": np.array(words, np.int32).reshape(-1, 2).T,
        "words_weights": np.ones(len(words), np.float32),
        "lemmas": np.array([inventory.synsets[senses], stems]),
        "lemmas_weights": (uses / np.bincount(stems, uses)[stems]).astype(np.float32),
    }


class Lesk:
    """Simplified Lesk counts the shared stems.

    Extended, it adds the lemmas and glosses of the synsets one relation away. So many words would
    match by chance, so each then counts by its rarity.
    """

    def __init__(self, inventory: SenseInventory, glosses: GlossWords, extended: bool) -> None:
        self._inventory = inventory
        self._glosses = glosses
        self._extended = extended
        self._signature = lru_cache(20_000)(self._sources)

    def __call__(self, context: Context) -> list[Verdict]:
        verdicts = []
        for question in context.questions:
            shared = self.shared(context, question)
            overlaps = np.array([sum(weight for _, _, weight in found) for found in shared]) + 1
            verdicts.append(Verdict(overlaps / overlaps.sum(), partial(self._clues, shared)))
        return verdicts

    def shared(self, context: Context, question: Question) -> list[list[tuple[str, int, float]]]:
        """Return for each sense the stems that it shares with the sentence.

        Each comes with the related synset that has it (-1 for the sense's own) and its weight.
        """
        columns = self._glosses.columns
        around = {columns[stem]: stem for stem in context.around(question) if stem in columns}
        weights = {at: float(self._glosses.rarity[at]) if self._extended else 1.0 for at in around}
        signatures = (self._signature(int(self._inventory.synsets[s])) for s in question.senses)
        return [
            [(stem, signature[at], weights[at]) for at, stem in around.items() if at in signature]
            for signature in signatures
        ]

    def _sources(self, synset: int) -> dict[int, int]:
        """Return the stems of a synset's signature, each with the synset that supplies it."""
        related = self._inventory.neighbours(synset) if self._extended else []
        tables = [self._glosses.words, self._glosses.lemmas][: 1 + self._extended]
        return {
            column: -1 if source == synset else source
            for source in reversed([synset, *related])
            for table in tables
            for column in table.indices[table.indptr[source] : table.indptr[source + 1]].tolist()
        }

    def _clues(self, shared: list[list[tuple[str, int, float]]], at: int) -> list[Clue]:
        if not any(shared):
            return [Clue("no gloss shares a word with the sentence, so the first sense wins", 0)]
        ids = self._inventory.ids
        clues = [
            Clue(f"“{stem}” is in {'its gloss' if source < 0 else ids[source]}", weight)
            for stem, source, weight in shared[at]
        ]
        return strongest(clues, len(clues))
