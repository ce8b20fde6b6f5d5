"""How unsure a word leaves its meaning, in bits."""

from collections import defaultdict
from collections.abc import Sequence
from typing import TYPE_CHECKING

from sensegraph.graph.schema import word_class
from sensegraph.graph.store import Store, cypher_file
from sensegraph.semantics import information
from sensegraph.semantics.senses import Sense

if TYPE_CHECKING:
    from pandas import DataFrame


def sense_entropy(senses: Sequence[Sense]) -> float | None:
    counts = [sense.count for sense in senses]
    return information.entropy(counts) if any(counts) else None


def most_ambiguous(store: Store, k: int, pos: str | None) -> "DataFrame":
    from pandas import DataFrame

    counts = defaultdict(list)
    for row in store.run(cypher_file("corpus/tag_counts")):
        if pos in (None, word_class(row["pos"])):
            counts[row["word"]].append(row["count"])
    rows = [
        (word, information.entropy(seen), len(seen), sum(seen))
        for word, seen in counts.items()
        if len(seen) > 1
    ]
    rows.sort(key=lambda row: (-round(row[1], 9), row[0]))
    return DataFrame(rows[: max(k, 0)], columns=["word", "entropy", "senses", "count"])
