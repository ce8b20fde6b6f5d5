"""The synsets that an export holds, and what belongs to them, read from the index."""

from collections import defaultdict
from functools import cached_property
from typing import NamedTuple

import numpy as np

from sensegraph.graph.index.wordnet import STEP_BITS
from sensegraph.graph.store import Store
from sensegraph.graph.text import word_id


class Wording(NamedTuple):
    """A synset in one language."""

    lemmas: list[str]
    definition: str
    examples: list[str]
    forms: list[str]
    """Further spellings, which only a translation has."""


class Selection:
    """A whole wordnet, or the subtree under the synset `top`. Numbers are the index's."""

    def __init__(self, store: Store, top: str | None) -> None:
        self.store, self.index, self.manifest = store, store.index, store.manifest
        self.is_whole = top is None
        size = len(self.index.synset_ids)
        self._chosen = np.ones(size, bool)
        if top is not None:
            ancestors = self.index.ancestors
            owners = np.arange(size + 1).repeat(np.diff(np.asarray(ancestors.starts)))
            is_top = np.asarray(ancestors.values) >> STEP_BITS == self.index.synset_ids.find(top)
            self._chosen = np.isin(np.arange(size), owners[is_top])
        self.synsets: list[int] = np.flatnonzero(self._chosen).tolist()

    @cached_property
    def relations(self) -> list[tuple[int, str, int]]:
        """The source node, type and target node of each relation within the selection, in order."""
        sources, types, targets = self.index.links()
        inside = self._chosen[np.asarray(self.index.node_synsets)]
        kept = inside[sources] & inside[targets]
        names = map(self.index.relation_types.tolist().__getitem__, types[kept].tolist())
        return sorted(zip(sources[kept].tolist(), names, targets[kept].tolist(), strict=True))

    @cached_property
    def forms(self) -> dict[tuple[str, str], list[str]]:
        """The irregular forms of each word and part of speech in the whole wordnet."""
        found, index = defaultdict(list), self.index
        for key, bases in zip(
            index.inflections.tolist(), index.inflection_bases.tolist(), strict=True
        ):
            form, _, pos = key.rpartition("#")
            for base in bases:
                found[base, pos].append(form)
        return dict(found)

    @cached_property
    def wordings(self) -> dict[str, dict[int, Wording]]:
        """By language, starting with the wordnet's own: each synset that the language has."""
        index, codes = self.index, list(self.manifest.translations)
        found: dict[str, dict[int, Wording]] = {code: {} for code in self.manifest.languages}
        found[self.manifest.language] = {
            row: Wording(index.synset_lemmas[row], index.definitions[row], index.examples[row], [])
            for row in self.synsets
        }
        spellings = defaultdict(list)
        for row, word in enumerate(index.foreign_words.tolist()):
            for translation in index.foreign_translations[row]:
                spellings[translation].append(word.rpartition("@")[0])
        for synset in self.synsets if codes else ():
            for row in range(*index.translation_starts[synset : synset + 2]):
                lemmas = index.translation_lemmas[row]
                forms = sorted(set(spellings[row]).difference(map(word_id, lemmas)))
                found[codes[index.translation_languages[row]]][synset] = Wording(
                    lemmas,
                    index.translation_definitions[row],
                    index.translation_examples[row],
                    forms,
                )
        return found
