"""Weighs the signals of each sense with a very small network, which tools/fit_ranker.py fits."""

import json
from collections.abc import Iterator, Sequence
from functools import cache, partial
from pathlib import Path
from typing import NamedTuple

import numpy as np

from sensegraph.semantics.disambiguation.questions import (
    Context,
    Numbers,
    Verdict,
    softmax,
    strongest,
)
from sensegraph.semantics.disambiguation.results import Clue
from sensegraph.semantics.disambiguation.signals import Signal, Source

COEFFICIENTS = Path(__file__).with_name("ranker.json")

ORDER_WEIGHT = 0.3
"""Against later senses. It cannot be fitted on SemCor, from which the order of senses was made."""


class Network(NamedTuple):
    direct: Numbers
    hidden: Numbers
    bias: Numbers
    output: Numbers

    def scores(self, table: Numbers) -> Numbers:
        """From senses by signals."""
        scores: Numbers = (
            table @ self.direct + np.tanh(table @ self.hidden + self.bias) @ self.output
        )
        return scores


@cache
def fitted_network(name: str) -> Network:
    fitted = json.loads(COEFFICIENTS.read_bytes())[name]
    return Network(**{part: np.array(values) for part, values in fitted.items()})


def signals_of(sources: Sequence[Source], context: Context) -> Iterator[list[Signal]]:
    """Those of each question."""
    for groups in zip(*(source(context) for source in sources), strict=True):
        yield [signal for group in groups for signal in group]


def as_table(signals: Sequence[Signal]) -> Numbers:
    return np.array([column for signal in signals for column in signal.columns]).T


class Ranker:
    def __init__(self, sources: Sequence[Source], network: Network) -> None:
        self._sources = sources
        self._network = network

    def __call__(self, context: Context) -> list[Verdict]:
        verdicts = []
        every = signals_of(self._sources, context)
        for question, signals in zip(context.questions, every, strict=True):
            order = -ORDER_WEIGHT * np.log(context.inventory.numbers[list(question.senses)])
            shares = softmax(self._network.scores(as_table(signals)) + order)
            verdicts.append(Verdict(shares, partial(self._clues, signals, order)))
        return verdicts

    def _clues(self, signals: list[Signal], order: Numbers, at: int) -> list[Clue]:
        """A signal's weight is the lead that the sense would lose if all senses had it alike."""
        table = as_table(signals)
        scores = self._network.scores(table)
        clues, first = [], 0
        for signal in signals:
            part = slice(first, first + len(signal.columns))
            levelled = table.copy()
            levelled[:, part] = table[:, part].mean(axis=0)
            gains = scores - self._network.scores(levelled)
            gains += 0 if first else order  # the first signal is the frequency
            clues.append(Clue(signal.describe(at), round(float(gains[at] - gains.mean()), 2)))
            first = part.stop
        return strongest(clues, len(clues))
