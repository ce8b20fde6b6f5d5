"""Spearman's correlation of every measure with files of human ratings, as a table.

python -m benchmarks.agreement FILE...
"""

import sys
from pathlib import Path

import sensegraph

SHOWN = [name for name in sensegraph.MEASURES if name not in ("pathlen", "logpath", "lcs")]


def cell(row):
    coverage = "" if row.coverage > 0.995 else f" ({row.coverage:.0%})"
    return f"{row.spearman:.3f}{coverage}"


def main():
    print(f"| Set | Pairs | {' | '.join(SHOWN)} |\n{'|---' * (len(SHOWN) + 2)}|")
    with sensegraph.open() as lexicon:
        for file in sys.argv[1:]:
            summary = lexicon.evaluate_similarity(file, measures=SHOWN).summary
            cells = " | ".join(map(cell, summary.itertuples()))
            print(f"| {Path(file).name} | {summary['pairs'][0]:,} | {cells} |", flush=True)


if __name__ == "__main__":
    main()
