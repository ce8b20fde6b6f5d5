"""Checks the Cypher route against files of expected values.

    python -m benchmarks.reference taxonomy.tsv wordnet-similarity.tsv [--neo4j URI]

Each file has columns `a` and `b`, and a column for each measure; `lin_brown` is `lin` with Brown
counts, where 0 may stand for a missing value. Other implementations' `lesk` is compared by rank.
"""

import argparse
import math

import pandas as pd

import sensegraph


def agrees(score, expected, measure, ic):
    if measure == "lcs":
        return score.lcs == expected
    if score.score is None:
        return bool(ic) and expected == 0
    return math.isclose(score.score, expected, rel_tol=0, abs_tol=1e-6)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("files", nargs="+")
    parser.add_argument("--neo4j")
    arguments = parser.parse_args()
    wrong = 0
    with sensegraph.open(neo4j=arguments.neo4j) as lexicon:
        for file in arguments.files:
            table = pd.read_csv(file, sep="\t")
            for column in table.columns[2:]:
                measure, _, ic = column.partition("_")
                scores = [
                    lexicon.similarity(a, b, measures=measure, ic=ic)[measure]
                    for a, b in zip(table["a"], table["b"], strict=True)
                ]
                if measure == "lesk":
                    rho = table[column].corr(pd.Series([s.score for s in scores]), "spearman")
                    print(f"{column}: Spearman {rho:.3f}")
                    continue
                pairs = zip(scores, table[column], strict=True)
                misses = [pair for pair in pairs if not agrees(*pair, measure, ic)]
                print(f"{column}: {len(table) - len(misses)} of {len(table)} agree", *misses[:3])
                wrong += len(misses)
    raise SystemExit(bool(wrong))


if __name__ == "__main__":
    main()
