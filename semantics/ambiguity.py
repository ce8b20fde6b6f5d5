"""How unsure a word leaves its meaning, in bits."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING, Any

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
    return DataFrame(_highest(rows, k), columns=["word", "entropy", "senses", "count"])


def sense_cues(uses: Iterable[tuple[Iterable[str], str]], k: int) -> "DataFrame":
    """The features that say most about the sense, from each use's features and its synset."""
    from pandas import DataFrame

    totals: Counter[str] = Counter()
    with_feature: defaultdict[str, Counter[str]] = defaultdict(Counter)
    for features, synset in uses:
        totals[synset] += 1
        for feature in set(features):
            with_feature[feature][synset] += 1
    rows = []
    for feature, seen in with_feature.items():
        if len(totals) > 1 and seen.total() > 1:
            table = [[seen[synset], total - seen[synset]] for synset, total in totals.items()]
            bits = information.mutual_information(table)
            rows.append((feature, bits, seen.total(), seen.most_common(1)[0][0]))
    return DataFrame(_highest(rows, k), columns=["feature", "information", "count", "synset"])


def _highest(rows: list[Any], k: int) -> list[Any]:
    """Of rows that start with a name and its bits."""
    return sorted(rows, key=lambda row: (-round(row[1], 9), row[0]))[: max(k, 0)]
