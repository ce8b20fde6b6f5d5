"""How often a description finds its word: python -m benchmarks.by_meaning

It reads the descriptions on which nothing was tuned. With `tune` it reads the others. All are
model-labelled. The times hold for glosses that are new to the encoder only if `cache/` is empty.
"""

import csv
import statistics
import sys
import time
from pathlib import Path

import sensegraph
from benchmarks.tables import duration, row, table


def main(chosen="report"):
    with Path(__file__).with_name("descriptions.tsv").open(encoding="utf-8") as file:
        cases = [case for case in csv.DictReader(file, delimiter="\t") if case["set"] == chosen]
    table("Ranked by", "First", "In the first ten", "First search", "Median", "Slowest other")
    with sensegraph.open() as lexicon:
        for name, encoder in (("Full text", False), ("With the encoder", True)):
            first, in_ten, seconds = 0, 0, []
            for case in cases:
                start = time.perf_counter()
                found = lexicon.search_definitions(case["description"], limit=10, encoder=encoder)
                seconds.append(time.perf_counter() - start)
                senses = lexicon.term(case["word"]).synsets
                right = [match.synset.id in senses for match in found.matches]
                first, in_ten = first + any(right[:1]), in_ten + any(right)
            times = seconds[0], statistics.median(seconds), max(seconds[1:])
            row(name, first, f"{in_ten} of {len(cases)}", *map(duration, times))


if __name__ == "__main__":
    main(*sys.argv[1:])
