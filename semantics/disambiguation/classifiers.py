"""Features of a word in its sentence, and two classifiers: naive Bayes and a decision list."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Self

import numpy as np
from numpy.typing import NDArray

from sensegraph.graph.tagged_text import Sentence
from sensegraph.semantics.disambiguation.questions import Numbers, Verdict, softmax, strongest
from sensegraph.semantics.disambiguation.results import Clue, Rule
from sensegraph.semantics.ranking import checked_k

REACH = 3
NEARBY = "nearby: "
KINDS = ("form:", "word", "tag", "pair:", "nearby:")
"""The first words of the features' names."""

_OFFSETS = [offset for offset in range(-REACH, REACH + 1) if offset]
_WORDS = [(REACH + offset, f"word {offset:+}: ") for offset in _OFFSETS]
_TAGS = [(REACH + offset, f"tag {offset:+}: ") for offset in _OFFSETS]
_SPELLINGS = {"``": '"', "''": '"', "“": '"', "”": '"', "’s": "'s", "n’t": "n't"}


def features(sentence: Sentence, place: int, bag: Iterable[str]) -> list[str]:
    """Return the word's form, the words and tags within `REACH`, adjacent pairs and the `bag`."""
    window = range(place - REACH, place + REACH + 1)
    size = len(sentence.words)
    words = [sentence.words[at].lower() if 0 <= at < size else "(edge)" for at in window]
    words = [_SPELLINGS.get(word, word) for word in words]
    tags = [sentence.tags[at] if 0 <= at < size else "(edge)" for at in window]
    return [
        f"form: {words[REACH]}",
        *(name + words[at] for at, name in _WORDS),
        *(name + tags[at] for at, name in _TAGS),
        f"pair: {words[REACH - 2]} {words[REACH - 1]} _",
        f"pair: {words[REACH - 1]} _ {words[REACH + 1]}",
        f"pair: _ {words[REACH + 1]} {words[REACH + 2]}",
        *(NEARBY + stem for stem in dict.fromkeys(bag)),
    ]


BAYES_SMOOTHING = 3.0
"""Examples that each feature is given besides its own, shared out by the prior."""
RULE_SMOOTHING = 0.1
"""Examples that each rule is given besides its own, shared out evenly."""
TEMPERING = 0.5
"""What each feature's vote is worth, since they overlap: a pair repeats its two words."""


@dataclass(frozen=True)
class FeatureCounts:
    """How often each feature came with each sense."""

    rows: dict[str, int]
    table: NDArray[np.int32]
    prior: Numbers
    scarce: bool = False
    """Whether most senses have only a few examples, as in SemCor."""

    @classmethod
    def of(
        cls, examples: Iterable[tuple[Sequence[str], int]], prior: Numbers, scarce: bool = False
    ) -> Self:
        """Return the counts of examples, each given as its features and its sense's position."""
        rows: dict[str, int] = {}
        senses = len(prior)
        cells = [
            rows.setdefault(feature, len(rows)) * senses + sense
            for features, sense in examples
            for feature in features
        ]
        table = np.bincount(np.array(cells, np.int64), minlength=len(rows) * senses)
        return cls(rows, table.astype(np.int32).reshape(-1, senses), prior, scarce)

    def seen(self, features: Iterable[str]) -> tuple[list[str], NDArray[np.int32]]:
        """Return the features that were seen in training, and their rows of counts."""
        known = [feature for feature in features if feature in self.rows]
        return known, self.table[[self.rows[feature] for feature in known]]

    def rule_chances(self, counts: NDArray[np.int32]) -> Numbers:
        """Return P(sense | feature). Scarce counts lean on the prior, or one example would win."""
        return _shares(counts + (self.prior if self.scarce else RULE_SMOOTHING / len(self.prior)))


def _shares(counts: Numbers) -> Numbers:
    shares: Numbers = counts / counts.sum(axis=1, keepdims=True)
    return shares


def likelihood_ratios(counts: FeatureCounts, features: Iterable[str]) -> tuple[list[str], Numbers]:
    """Return the features seen in training, and log P(feature | sense) / P(feature) for each."""
    known, seen = counts.seen(features)
    return known, TEMPERING * np.log(_shares(seen + BAYES_SMOOTHING * counts.prior) / counts.prior)


def naive_bayes(counts: FeatureCounts, features: Iterable[str]) -> Verdict:
    """Return the verdict of the prior and all the features together."""
    known, ratios = likelihood_ratios(counts, features)
    before = np.log(counts.prior)

    def clues(at: int) -> list[Clue]:
        terms = np.vstack([before, ratios])
        leads = terms[:, at] - terms.mean(axis=1)
        names = [f"prior of {counts.prior[at]:.0%}", *known]
        return strongest([Clue(*clue) for clue in zip(names, leads.tolist(), strict=True)])

    return Verdict(softmax(before + ratios.sum(axis=0)), clues)


def log_odds(chances: Numbers) -> Numbers:
    odds: Numbers = np.log(chances / (1 - chances))
    return odds


def decision_list(counts: FeatureCounts, features: Iterable[str]) -> Verdict:
    """Return the verdict of the strongest rule that matches. The last rule is the prior."""
    known, seen = counts.seen(features)
    chances = np.vstack([counts.prior, counts.rule_chances(seen)])
    deciding = int(chances.max(axis=1).argmax())
    return Verdict(chances[deciding], partial(_matching_rules, known, seen, chances))


def _matching_rules(
    known: list[str], seen: NDArray[np.int32], chances: Numbers, at: int
) -> list[Clue]:
    names = ["otherwise, the most frequent sense"] + [
        f"{feature} ({row[at]} of {row.sum()} examples)"
        for feature, row in zip(known, seen, strict=True)
    ]
    scores = log_odds(chances[:, at])
    its_own = np.flatnonzero(chances.argmax(axis=1) == at)
    return [Clue(names[i], float(scores[i])) for i in sorted(its_own, key=lambda i: -scores[i])[:6]]


def rules(counts: FeatureCounts, senses: Sequence[str], k: int | None = None) -> list[Rule]:
    """Return the rules that are stronger than the prior, the strongest first."""
    chances = counts.rule_chances(counts.table)
    winners, best = chances.argmax(axis=1), chances.max(axis=1)
    order = np.argsort(-best, kind="stable")
    names = list(counts.rows)
    return [
        Rule(
            names[row],
            senses[winners[row]],
            float(log_odds(best[row])),
            int(counts.table[row, winners[row]]),
            int(counts.table[row].sum()),
        )
        for row in order[best[order] > counts.prior.max()][: None if k is None else checked_k(k)]
    ]


CLASSIFIERS = {"bayes": naive_bayes, "decision-list": decision_list}
