"""Which words each synset's gloss holds."""

import numpy as np
from scipy import sparse

from sensegraph.base.array_cache import Arrays, cached_arrays, packed, unpacked
from sensegraph.base.progress import say
from sensegraph.semantics.disambiguation.inventory import Inventory


class Glosses:
    """A gloss here is the stems of a definition and its examples."""

    def __init__(self, inventory: Inventory) -> None:
        arrays = cached_arrays(inventory.cache_path("gloss-words-1.npz"), lambda: _index(inventory))
        self.columns = {stem: at for at, stem in enumerate(unpacked(arrays["stems"]))}
        shape = (len(inventory.ids), len(self.columns))
        self.words, self.lemmas = (
            sparse.csr_array((arrays[f"{name}_weights"], tuple(arrays[name])), shape)
            for name in ("words", "lemmas")
        )
        """Synsets by stems: 1 where the gloss has it; the share of a stem's uses as a lemma."""
        self.rarity = np.log(shape[0] / (1 + self.words.sum(axis=0)))
        """Each stem's inverse document frequency."""


def _index(inventory: Inventory) -> Arrays:
    say(f"Indexing the glosses of {inventory.name}")
    columns: dict[str, int] = {}
    words = [
        (synset, columns.setdefault(stem, len(columns)))
        for synset, definition in enumerate(inventory.definitions)
        for stem in dict.fromkeys(
            inventory.stems(" ".join([definition, *inventory.examples(synset)]))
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
