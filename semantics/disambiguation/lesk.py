"""Lesk's methods: the sense whose gloss shares most with the sentence."""

from functools import lru_cache, partial

import numpy as np

from sensegraph.semantics.disambiguation.glosses import Glosses
from sensegraph.semantics.disambiguation.inventory import Inventory
from sensegraph.semantics.disambiguation.questions import Context, Question, Verdict, strongest
from sensegraph.semantics.disambiguation.results import Clue


class Lesk:
    """Simplified Lesk counts the shared stems.

    Extended, it adds the lemmas and glosses of the synsets one relation away. So many words would
    match by chance, so each then counts by its rarity.
    """

    def __init__(self, inventory: Inventory, glosses: Glosses, extended: bool) -> None:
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
        """For each sense: the shared stems, the neighbour that has each (else -1), and weights."""
        columns = self._glosses.columns
        around = {columns[stem]: stem for stem in context.around(question) if stem in columns}
        weights = {at: float(self._glosses.rarity[at]) if self._extended else 1.0 for at in around}
        signatures = (self._signature(int(self._inventory.synsets[s])) for s in question.senses)
        return [
            [(stem, signature[at], weights[at]) for at, stem in around.items() if at in signature]
            for signature in signatures
        ]

    def _sources(self, synset: int) -> dict[int, int]:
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
