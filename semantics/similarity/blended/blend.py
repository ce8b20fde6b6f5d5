"""A weighted sum of the evidence. `tools/fit_blends.py` fits the weights."""

import json
from pathlib import Path

import numpy as np

from sensegraph.semantics.lookup.terms import Term
from sensegraph.semantics.similarity.blended.evidence import FEATURES, Evidence
from sensegraph.semantics.similarity.bulk.kernels import Array
from sensegraph.semantics.similarity.bulk.scorer import Best, Pairs

WEIGHTS_FILE = Path(__file__).with_name("weights.json")
BASE = "base"


class Blend:
    def __init__(self, name: str, evidence: Evidence) -> None:
        weights = json.loads(WEIGHTS_FILE.read_text(encoding="utf-8"))[name]
        self._base, self._weights = weights[BASE], np.array([weights[key] for key in FEATURES])
        self._evidence = evidence

    def score(self, pairs: Pairs) -> Best:
        sums = self._base + self._evidence.features(pairs) @ self._weights
        return Best.of_words(np.clip(sums, 0, 1))

    def estimates(self, term: Term, pos: str) -> tuple[Array, Array]:
        """All synsets of a part of speech, and what their names alone add to their scores."""
        synsets, features = self._evidence.of_names(term, pos)
        return synsets, features @ self._weights

    def working(self, pair: Pairs) -> dict[str, float]:
        parts = (self._evidence.features(pair)[0] * self._weights).tolist()
        return {BASE: self._base} | {
            k: part for k, part in zip(FEATURES, parts, strict=True) if part
        }
