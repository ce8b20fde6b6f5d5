"""Guessing where in the taxonomy a word belongs, from its neighbours in a corpus."""

import math
from collections import defaultdict

import numpy as np
import pandas as pd

from sensegraph.graph.index.wordnet import WordnetIndex
from sensegraph.graph.text import STOP_WORDS
from sensegraph.semantics.distributional.corpus import Corpus
from sensegraph.semantics.lookup.terms import Terms
from sensegraph.semantics.ranking import checked_k

_VOTERS = 60


def likely_hypernyms(
    corpus: Corpus, index: WordnetIndex, terms: Terms, word: str, pos: str, k: int
) -> pd.DataFrame:
    """Return the synsets that have more of a word's neighbours under them than their size predicts.

    Each neighbour votes with its similarity, most of it through its commonest sense. A synset with
    the share p of the votes scores p ln(p / P(synset)), Resnik's selectional association.
    """
    near = corpus.neighbours(word, 10 * _VOTERS)
    read = terms.read(near["word"])
    own = set(found.synsets) if (found := terms.read([word]).get(word)) else set()
    ballots = [
        (neighbour, score, senses)
        for neighbour, score in zip(near["word"], near["score"], strict=True)
        if neighbour in read
        and neighbour not in STOP_WORDS
        and (senses := read[neighbour].of_class(pos))
        and own.isdisjoint(senses)
    ][:_VOTERS]

    total = sum(score for _, score, _ in ballots)
    votes: defaultdict[int, defaultdict[str, float]] = defaultdict(lambda: defaultdict(float))
    for neighbour, score, senses in ballots:
        weights = 1 / np.arange(1, len(senses) + 1) ** 2
        for sense, weight in zip(senses, weights / weights.sum(), strict=True):
            for ancestor in index.steps_up(index.synset_ids.find(sense)):
                votes[ancestor][neighbour] += weight * score / total
    rows = [
        {
            "synset": index.synset_ids[synset],
            "score": (share := sum(voters.values())) * (math.log(share) + index.ic[synset]),
            "neighbours": ", ".join(sorted(voters, key=lambda voter: -voters[voter])[:6]),
            "definition": index.definitions[synset],
        }
        for synset, voters in sorted(votes.items())
        if len(voters) > 1 and not math.isnan(index.ic[synset])
    ]
    frame = pd.DataFrame(rows, columns=["synset", "score", "neighbours", "definition"])
    ranked = frame.sort_values("score", ascending=False, kind="stable", ignore_index=True)
    return ranked[: checked_k(k)]
