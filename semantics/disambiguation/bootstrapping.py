"""Yarowsky's (1995) bootstrapping: from a few seed words to a decision list.

Rules are let in a few at a time for each sense, as in Collins and Singer's (1999) cautious
version. Otherwise the sense whose seeds are commonest takes every context.
"""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from sensegraph.base.errors import InputError
from sensegraph.semantics.disambiguation.classifiers import NEARBY, log_odds
from sensegraph.semantics.disambiguation.inventory import SenseInventory
from sensegraph.semantics.disambiguation.results import Round, Rule

MOST_ROUNDS = 100
FIRST_RULES, GROWTH = 5, 1.25
"""How many rules each sense may have in round 1, and by what that grows in each round."""
SMOOTHING = 0.1

_UNLABELLED = -1
_GLOSS_SEEDS = 8

Labels = NDArray[np.int64]


class Outcome(NamedTuple):
    labels: Labels
    """Each context's sense, or -1."""
    rounds: list[Round]
    by_discourse: NDArray[np.bool_]
    """Which contexts had their label from the others in their document."""


def seeds_from_glosses(
    inventory: SenseInventory, synsets: Mapping[str, int], word: str
) -> dict[str, list[str]]:
    """Return for each sense the first stems of its lemmas and definition that no other has."""
    stems = {
        name: dict.fromkeys(
            inventory.stems(" ".join([*inventory.members(synset), inventory.definitions[synset]]))
        )
        for name, synset in synsets.items()
    }
    owners = Counter([*inventory.stems(word), *(stem for own in stems.values() for stem in own)])
    return {name: [s for s in own if owners[s] == 1][:_GLOSS_SEEDS] for name, own in stems.items()}


def bootstrap(
    features: Sequence[Sequence[str]],
    documents: Sequence[str],
    seeds: Mapping[str, Sequence[str]],
    threshold: float,
) -> Outcome:
    """Return the sense of each context, and the rounds that led there.

    `seeds` are stems. A context that has seeds of only one sense keeps that sense throughout.
    """
    senses = list(seeds)
    columns: dict[str, int] = {}
    indices = [columns.setdefault(feature, len(columns)) for row in features for feature in row]
    starts = np.cumsum([0, *map(len, features)])
    has = sparse.csr_array((np.ones(len(indices)), indices, starts), (len(features), len(columns)))
    names = list(columns)
    owners = np.unique(documents, return_inverse=True)[1]

    seeded = _seeded(has, columns, seeds)
    labels, by_discourse = seeded, np.zeros(len(seeded), bool)
    table = _counts(has, labels, len(senses))
    shown = [
        Rule(NEARBY + stem, sense, float("inf"), int(table[at, row]), int(table[at].sum()))
        for row, sense in enumerate(senses)
        for stem in seeds[sense]
        if (at := columns.get(NEARBY + stem)) is not None
    ]
    rounds = [_round(0, senses, labels, np.full_like(labels, _UNLABELLED), shown)]
    seen = set()
    for number in range(1, MOST_ROUNDS + 1):
        allowed = int(FIRST_RULES * GROWTH ** (number - 1))
        table = _counts(has, labels, len(senses))
        chances = (table + SMOOTHING) / (table + SMOOTHING).sum(axis=1, keepdims=True)
        strengths = np.zeros((len(names), len(senses)))
        shown, waiting = [], False
        for row, sense in enumerate(senses):
            passing = np.flatnonzero(chances[:, row] > threshold)
            chosen = passing[np.argsort(-table[passing, row], kind="stable")[:allowed]]
            waiting |= len(passing) > allowed
            strengths[chosen, row] = log_odds(chances[chosen, row])
            shown += [
                Rule(
                    names[at], sense, strengths[at, row], int(table[at, row]), int(table[at].sum())
                )
                for at in chosen[np.argsort(-strengths[chosen, row], kind="stable")[:5]]
            ]
        best = np.column_stack(
            [has.multiply(column).max(axis=1).toarray() for column in strengths.T]
        )
        ruled = np.where(best.max(axis=1) > 0, best.argmax(axis=1), _UNLABELLED)
        ruled = np.where(seeded >= 0, seeded, ruled)
        before = labels
        labels = np.where(seeded >= 0, seeded, _one_sense_per_discourse(ruled, owners, len(senses)))
        by_discourse = labels != ruled
        rounds.append(_round(number, senses, labels, before, shown))
        if not waiting and labels.tobytes() in seen:  # nothing changes, or a few labels go round
            break
        seen.add(labels.tobytes())
    return Outcome(labels, rounds, by_discourse)


def _seeded(
    has: sparse.csr_array, columns: Mapping[str, int], seeds: Mapping[str, Sequence[str]]
) -> Labels:
    hits = np.column_stack(
        [
            has[:, [columns[NEARBY + s] for s in stems if NEARBY + s in columns]].sum(axis=1) > 0
            for stems in seeds.values()
        ]
    )
    labels = np.where(hits.sum(axis=1) == 1, hits.argmax(axis=1), _UNLABELLED)
    for row, (sense, stems) in enumerate(seeds.items()):
        if row not in labels:
            raise InputError(
                f"No context has a seed of {sense!r} ({', '.join(stems) or 'it has none'}) without "
                "a seed of another sense. Give it a word that is common near that sense."
            )
    return labels


def _counts(has: sparse.csr_array, labels: Labels, size: int) -> NDArray[np.float64]:
    counts: NDArray[np.float64] = has.T @ (labels[:, None] == np.arange(size)).astype(float)
    return counts


def _one_sense_per_discourse(labels: Labels, documents: Labels, size: int) -> Labels:
    """Return the labels, with a document's majority given to all its contexts.

    A majority is at least two labels, and at least three in four.
    """
    votes = np.zeros((documents.max() + 1, size))
    np.add.at(votes, (documents[labels >= 0], labels[labels >= 0]), 1)
    agreed = votes.max(axis=1) >= np.maximum(2, 0.75 * votes.sum(axis=1))
    return np.where(agreed[documents], votes.argmax(axis=1)[documents], labels)


def _round(
    number: int, senses: list[str], labels: Labels, before: Labels, rules: list[Rule]
) -> Round:
    sizes = {sense: int((labels == row).sum()) for row, sense in enumerate(senses)}
    changed = int((labels != before).sum())
    return Round(number, float(np.mean(labels >= 0)), sizes, changed, tuple(rules))
