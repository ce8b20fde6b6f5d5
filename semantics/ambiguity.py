"""How ambiguous words are, and what in their contexts resolves it, in bits."""

from collections import defaultdict
from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

from sensegraph.base.lazy import lazy_imports
from sensegraph.graph.index.wordnet import WordnetIndex
from sensegraph.graph.schema import PARTS_OF_SPEECH, word_class
from sensegraph.semantics import information
from sensegraph.semantics.lookup.senses import Sense
from sensegraph.semantics.ranking import checked_k

with lazy_imports(globals()):
    import pandas as pd

if TYPE_CHECKING:
    from sensegraph.semantics.disambiguation.models import Models


def sense_entropy(senses: Sequence[Sense]) -> float | None:
    """Return the entropy of the senses' tag counts; None if none of them was ever tagged."""
    counts = [sense.count for sense in senses]
    return information.entropy(counts) if any(counts) else None


def most_ambiguous(index: WordnetIndex, k: int, pos: str | None) -> "pd.DataFrame":
    """Return the `k` words whose tag counts have the highest entropy."""
    counts = defaultdict(list)
    for sense, count in enumerate(index.sense_counts):
        if count > 0:
            its = chr(index.synset_pos[index.sense_synsets[sense]])
            if pos in (None, its, word_class(its)):
                counts[index.words[index.sense_words[sense]]].append(count)
    rows = [
        (word, information.entropy(seen), len(seen), sum(seen))
        for word, seen in counts.items()
        if len(seen) > 1
    ]
    return pd.DataFrame(_highest(rows, k), columns=["word", "entropy", "senses", "count"])


def sense_cues(models: "Models", words: Sequence[str], pos: str | None, k: int) -> "pd.DataFrame":
    """Return the context features that say most about which sense of these words SemCor has."""
    inventory, classes = models.inventory, [word_class(pos)] if pos else PARTS_OF_SPEECH
    senses = tuple(sense for w in words for each in classes for sense in inventory.senses(w, each))
    rows = []
    if len(senses) > 1:
        counts = models.experts.counts(senses)
        # Every use has one form, so the forms' rows add up to the uses of each sense.
        totals = counts.table[
            [at for name, at in counts.rows.items() if name.startswith("form:")]
        ].sum(0)
        for feature, at in counts.rows.items():
            seen = counts.table[at]
            if (
                seen.sum() > 1
                and (bits := information.mutual_information([seen, totals - seen])) > 1e-9
            ):
                synset = inventory.ids[inventory.synsets[senses[seen.argmax()]]]
                rows.append((feature, bits, int(seen.sum()), synset))
    return pd.DataFrame(_highest(rows, k), columns=["feature", "information", "count", "synset"])


def _highest(rows: list[Any], k: int) -> list[Any]:
    """Return the `k` rows with the most bits. A row starts with a name and its bits."""
    return sorted(rows, key=lambda row: (-round(row[1], 9), row[0]))[: checked_k(k)]
