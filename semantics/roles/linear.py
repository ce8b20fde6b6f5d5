"""Linear classifiers over named features: fitted by scikit-learn, then only arrays."""

import warnings
from array import array
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import accumulate, chain, compress, count, repeat
from typing import Self

import numpy as np
from numpy.typing import NDArray

from sensegraph.base.array_cache import Arrays, packed, unpacked
from sensegraph.base.lazy import lazy_imports

with lazy_imports(globals()):
    from scipy import sparse
    from sklearn import exceptions, svm


@dataclass(frozen=True)
class LinearClassifier:
    features: list[str]
    labels: list[str]
    weights: NDArray[np.float32]
    """A column for each label; a row for each feature, then zeros for those that are unknown."""

    @cached_property
    def _rows(self) -> dict[str, int]:
        return dict(zip(self.features, count()))

    def scores(self, examples: Sequence[Sequence[str]]) -> NDArray[np.float32]:
        """Return each label's score, in a row for each example. No example may be empty."""
        rows = list(map(self._rows.get, chain.from_iterable(examples), repeat(-1)))
        starts = [0, *accumulate(map(len, examples))][:-1]
        return np.add.reduceat(self.weights[rows], np.array(starts, np.intp))

    def arrays(self, name: str) -> Arrays:
        return {
            f"{name}_features": packed(self.features),
            f"{name}_labels": packed(self.labels),
            f"{name}_weights": self.weights,
        }

    @classmethod
    def read(cls, arrays: Arrays, name: str) -> Self:
        features, labels = (unpacked(arrays[f"{name}_{part}"]) for part in ("features", "labels"))
        return cls(features, labels, arrays[f"{name}_weights"])


class TrainingExamples:
    """Training examples, kept as numbers."""

    def __init__(self) -> None:
        self._numbers: dict[str, int] = defaultdict(count().__next__)
        self._columns = array("i")
        self._ends = array("i", [0])
        self.labels: list[str] = []

    def add(self, features: Sequence[str], label: str) -> None:
        self._columns.extend(map(self._numbers.__getitem__, features))
        self._ends.append(len(self._columns))
        self.labels.append(label)

    def fit(self, cost: float, wanted: Sequence[str] | None = None) -> LinearClassifier:
        """Return a support vector machine for each label, or each `wanted`, against the rest."""
        names, labels = list(self._numbers), list(wanted or sorted(set(self.labels)))
        weights = np.zeros((len(names) + 1, len(labels)), np.float32)
        truth = np.array(self.labels)
        cells = (np.ones(len(self._columns)), np.array(self._columns), np.array(self._ends))
        matrix = sparse.csr_array(cells, shape=(len(truth), len(names)))
        matrix.sum_duplicates()
        machine = svm.LinearSVC(C=cost, dual=True, fit_intercept=False, tol=0.1, random_state=0)
        for column, label in enumerate(labels):
            right = truth == label
            if right.all() or not right.any():  # a very small corpus
                weights[:-1, column] = right.any()
                continue
            with warnings.catch_warnings():
                warnings.simplefilter("ignore", exceptions.ConvergenceWarning)
                weights[:-1, column] = machine.fit(matrix, right).coef_[0]
        kept = np.append(np.abs(weights[:-1]).max(axis=1, initial=0) > 0.002, True)
        return LinearClassifier(list(compress(names, kept)), labels, weights[kept])
