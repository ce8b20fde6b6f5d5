"""Fits the weights of `hybrid` and `related`.

    python -m tools.fit_blends --hybrid SimVerb-500-dev.txt --related MEN_dataset_lemma_form.dev \\
        --without SimLex-999.txt wordsim353.tsv rg-65.csv EN-MC-30.txt

Pairs that a `--without` file holds are left out, and nothing else is read from those files.
"""

import argparse
import json

import numpy as np
import pandas as pd
from scipy.optimize import nnls
from scipy.stats import spearmanr

import sensegraph
from sensegraph.loaders.user_files.term_files import read_rated_pairs
from sensegraph.semantics.similarity.blended.blend import BASE, WEIGHTS_FILE
from sensegraph.semantics.similarity.blended.evidence import FEATURES
from sensegraph.semantics.similarity.bulk.pair_tables import numbered_pairs

RIDGE = 10
FOLDS = 10


def word_pairs(rated):
    words = rated[["a", "b"]].apply(
        lambda side: side.str.lower().str.replace(r"-[nvj]$", "", regex=True)
    )
    return pd.Series(map(frozenset, words.to_numpy()), rated.index)


def examples(lexicon, file, excluded):
    """The features of the file's pairs, and its ratings from 0 to 1."""
    rated = read_rated_pairs(file)
    rated = rated[~word_pairs(rated).isin(excluded)]
    pairs = numbered_pairs(lexicon._scorer, rated, (0, 1), range(3, rated.shape[1]), None)
    features = lexicon._evidence.features(pairs)
    known = ~np.isnan(features[:, 0])
    return features[known], (rated["rating"] / rated["rating"].max()).to_numpy()[known]


def fit(features, ratings, signs):
    """Ridge regression in which each weight has the given sign. Returns the base too."""
    mean, scale = features.mean(axis=0), features.std(axis=0) * signs
    design = np.vstack([(features - mean) / scale, np.sqrt(RIDGE) * np.eye(len(signs))])
    weights = nnls(design, np.append(ratings - ratings.mean(), np.zeros(len(signs))))[0] / scale
    return ratings.mean() - mean @ weights, weights


def cross_validated(features, ratings, signs):
    folds, predicted = np.arange(len(ratings)) % FOLDS, np.empty(len(ratings))
    for fold in range(FOLDS):
        base, weights = fit(features[folds != fold], ratings[folds != fold], signs)
        predicted[folds == fold] = base + features[folds == fold] @ weights
    return spearmanr(predicted, ratings).statistic


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--hybrid", required=True)
    parser.add_argument("--related", required=True)
    parser.add_argument("--without", nargs="+", required=True)
    arguments = parser.parse_args()
    excluded = {pair for file in arguments.without for pair in word_pairs(read_rated_pairs(file))}
    fitted = {}
    with sensegraph.open() as lexicon:
        for name, antonym_sign in (("hybrid", -1), ("related", 1)):
            features, ratings = examples(lexicon, getattr(arguments, name), excluded)
            signs = np.array([antonym_sign if "antonym" in key else 1 for key in FEATURES])
            rho = cross_validated(features, ratings, signs)
            print(f"{name}: {len(ratings)} pairs, cross-validated Spearman {rho:.3f}")
            base, weights = fit(features, ratings, signs)
            # The highest sum, that of a term with itself, becomes 1.
            top = base + sum(
                w for key, w in zip(FEATURES, weights, strict=True) if "antonym" not in key
            )
            values = np.round(np.append(base, weights) / top, 4) + 0.0
            fitted[name] = dict(zip([BASE, *FEATURES], values.tolist(), strict=True))
    WEIGHTS_FILE.write_text(json.dumps(fitted, indent=2) + "\n", encoding="utf-8")


if __name__ == "__main__":
    main()
