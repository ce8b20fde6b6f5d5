"""Spearman's correlation of every measure with files of human ratings, as a table.

python -m benchmarks.agreement FILE...
"""

import sys
from pathlib import Path

import sensegraph
from benchmarks.tables import row, table

SHOWN = [name for name in sensegraph.MEASURES if name not in ("pathlen", "logpath", "lcs")]


def cell(scores):
    coverage = "" if scores.coverage > 0.995 else f" ({scores.coverage:.0%})"
    return f"{scores.spearman:.3f}{coverage}"


def main():
    table("Set", "Pairs", *SHOWN)
    with sensegraph.open() as lexicon:
        for file in sys.argv[1:]:
            summary = lexicon.evaluate_similarity(file, measures=SHOWN).summary
            row(Path(file).name, f"{summary['pairs'][0]:,}", *map(cell, summary.itertuples()))


if __name__ == "__main__":
    main()
