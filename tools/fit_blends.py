"""Fits the weights of `hybrid` and `related`.

    python -m tools.fit_blends --hybrid SimVerb-500-dev.txt --related MEN_dataset_lemma_form.dev \\
        --without SimLex-999.txt wordsim353.tsv rg-65.csv EN-MC-30.txt

Pairs that a `--without` file holds are left out, and nothing else is read from those files.
"""

from functools import partial

import numpy as np
import pandas as pd
from scipy.optimize import nnls
from scipy.stats import spearmanr

import sensegraph
from sensegraph.loaders.user_files.term_files import read_rated_pairs
from sensegraph.semantics.similarity.blended.blend import BASE, WEIGHTS_FILE
from sensegraph.semantics.similarity.blended.evidence import FEATURES
from sensegraph.semantics.similarity.bulk.pair_tables import numbered_pairs
from tools.weight_files import argument_parser, input_checksums, model_entry, write_or_check

RIDGE = 10
FOLDS = 10


def word_pairs(rated):
    """Return each row's two words as a set, without MEN's marks for parts of speech."""
    words = rated[["a", "b"]].apply(
        lambda side: side.str.lower().str.replace(r"-[nvj]$", "", regex=True)
    )
    return pd.Series(map(frozenset, words.to_numpy()), rated.index)


def examples(lexicon, file, excluded):
    """Return the features of the file's pairs, and their ratings scaled from 0 to 1."""
    rated = read_rated_pairs(file)
    rated = rated[~word_pairs(rated).isin(excluded)]
    pairs = numbered_pairs(lexicon._parts.scorer, rated, (0, 1), range(3, rated.shape[1]), None)
    features = lexicon._parts.evidence.features(pairs)
    known = ~np.isnan(features[:, 0])
    return features[known], (rated["rating"] / rated["rating"].max()).to_numpy()[known]


def fit(features, ratings, signs):
    """Return the intercept and weights of a ridge regression whose weights have these signs."""
    mean, scale = features.mean(axis=0), features.std(axis=0) * signs
    design = np.vstack([(features - mean) / scale, np.sqrt(RIDGE) * np.eye(len(signs))])
    weights = nnls(design, np.append(ratings - ratings.mean(), np.zeros(len(signs))))[0] / scale
    return ratings.mean() - mean @ weights, weights


def cross_validated(features, ratings, signs):
    """Return Spearman's correlation of the ratings with predictions for held-out pairs."""
    folds, predicted = np.arange(len(ratings)) % FOLDS, np.empty(len(ratings))
    for fold in range(FOLDS):
        base, weights = fit(features[folds != fold], ratings[folds != fold], signs)
        predicted[folds == fold] = base + features[folds == fold] @ weights
    return spearmanr(predicted, ratings).statistic


def fit_blends(lexicon, arguments):
    """Return the entries of `hybrid` and `related` for the file of weights."""
    excluded = {pair for file in arguments.without for pair in word_pairs(read_rated_pairs(file))}
    is_antonymy = np.array(["antonym" in name for name in FEATURES])
    models = {}
    for name, antonym_sign in (("hybrid", -1), ("related", 1)):
        features, ratings = examples(lexicon, getattr(arguments, name), excluded)
        signs = np.where(is_antonymy, antonym_sign, 1)
        rho = cross_validated(features, ratings, signs)
        print(f"{name}: {len(ratings)} pairs, cross-validated Spearman {rho:.3f}")
        base, weights = fit(features, ratings, signs)
        top = base + weights[~is_antonymy].sum()  # the score of a term with itself, which becomes 1
        models[name] = model_entry(FEATURES, weights / top, **{BASE: base / top})
    return models


def main():
    parser = argument_parser(__doc__)
    parser.add_argument("--hybrid", required=True, help="pairs rated for similarity")
    parser.add_argument("--related", required=True, help="pairs rated for relatedness")
    parser.add_argument("--without", nargs="+", required=True, help="pairs to leave out")
    arguments = parser.parse_args()
    with sensegraph.open() as lexicon:
        files = [arguments.hybrid, arguments.related, *arguments.without]
        inputs = input_checksums(lexicon._store.manifest, files)
        fitting = partial(fit_blends, lexicon, arguments)
        write_or_check(WEIGHTS_FILE, inputs, fitting, check=arguments.check)


if __name__ == "__main__":
    main()
