"""A weighted sum of evidence, fitted by `tools/fit_blends.py`, and the synsets it rates highest.

Encoding every definition would take minutes, so only those are scored that come high by their
names, by `wup` or by `lesk`.
"""

from pathlib import Path

import numpy as np
import pandas as pd
import pyarrow as pa

from sensegraph.semantics.compiled_loops import Array
from sensegraph.semantics.fitted_weights import read_weights
from sensegraph.semantics.lookup.terms import Term
from sensegraph.semantics.ranking import checked_k, highest
from sensegraph.semantics.similarity.blended.evidence import FEATURES, Evidence
from sensegraph.semantics.similarity.bulk.nearest import against_all, listing
from sensegraph.semantics.similarity.bulk.scorer import Scorer
from sensegraph.semantics.similarity.measures import MEASURES
from sensegraph.semantics.similarity.numbered_pairs import Best, Pairs
from sensegraph.semantics.similarity.settings import Settings

WEIGHTS_FILE = Path(__file__).with_name("weights.json")
BASE = "base"


class Blend:
    def __init__(self, name: str, evidence: Evidence) -> None:
        weights = read_weights(WEIGHTS_FILE, name, FEATURES)
        self._base, self._weights = float(weights[BASE]), weights["columns"]
        self._evidence = evidence

    def score(self, pairs: Pairs) -> Best:
        sums = self._base + self._evidence.features(pairs) @ self._weights
        return Best.of_words(np.clip(sums, 0, 1))

    def estimates(self, term: Term, pos: str) -> tuple[Array, Array]:
        """Return the synsets of a part of speech, and what their names add to their scores."""
        synsets, features = self._evidence.of_names(term, pos)
        return synsets, features @ self._weights

    def working(self, pair: Pairs) -> dict[str, float]:
        parts = (self._evidence.features(pair)[0] * self._weights).tolist()
        return {BASE: self._base} | {
            k: part for k, part in zip(FEATURES, parts, strict=True) if part
        }


SHORTLIST = 200


def nearest(scorer: Scorer, term: Term, blend: Blend, k: int, pos: str | None) -> pd.DataFrame:
    """Return the `k` synsets of a shortlist that the blend rates most like a term."""
    size = SHORTLIST + checked_k(k)
    (wup, by_wup), (lesk, by_lesk) = (
        against_all(scorer, term, MEASURES[name], Settings()) for name in ("wup", "lesk")
    )
    named = np.full(len(lesk), np.nan)
    for its in dict.fromkeys(term.classes):
        synsets, estimates = blend.estimates(term, its)
        named[synsets] = estimates
    named[scorer.synsets.numbers(list(term.synsets))] = np.nan
    listed = np.unique(np.concatenate([highest(each, size) for each in (named, wup, lesk)]))
    table, (own,) = scorer.reader.table(pa.array([term.text], pa.large_string()))
    scores = blend.score(Pairs.of(table, np.full(len(listed), own), listed, pos)).scores
    best = highest(scores, k)
    senses = np.where(np.isnan(wup), by_lesk, by_wup)[listed[best]]
    return listing(scorer, term, listed[best], scores[best], senses)
