"""Where a corpus meets the lexicon: as a measure, as information content, and for new words."""

import math
from collections import defaultdict

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from sensegraph.graph.store import Store, cypher_file
from sensegraph.graph.text import STOP_WORDS, word_id
from sensegraph.semantics.distributional.corpus import Corpus
from sensegraph.semantics.ranking import checked_k
from sensegraph.semantics.similarity.bulk.kernels import Array
from sensegraph.semantics.similarity.bulk.scorer import Best, Pairs, Scorer
from sensegraph.semantics.similarity.settings import InformationContent
from sensegraph.semantics.terms import Terms

_VOTERS = 60


class CorpusMeasure:
    """A term stands for its own spelling if the corpus has that, else for its base form or, if it
    names a synset, for the first of its lemmas that the corpus has."""

    def __init__(self, corpus: Corpus, scorer: Scorer) -> None:
        self._corpus, self._scorer = corpus, scorer
        self._words: dict[str, str] = {}

    def score(self, pairs: Pairs) -> Best:
        corpus = self._corpus
        distinct, places = np.unique(np.concatenate([pairs.a, pairs.b]), return_inverse=True)
        texts = pairs.table.texts.take(distinct).to_pylist()
        words, (a, b) = self._spelt(texts), places.reshape(2, -1)
        notes = pa.array(
            [
                None if corpus.can_compare(w) else corpus.lacks(t)
                for t, w in zip(texts, words, strict=True)
            ],
            pa.large_string(),
        )
        return Best.of_words(
            corpus.similarities(words, a, b), pc.coalesce(notes.take(a), notes.take(b))
        )

    def working(self, pair: Pairs) -> dict[str, float]:
        a, b = self._spelt(pair.table.texts.take([pair.a[0], pair.b[0]]).to_pylist())
        shared = self._corpus.shared_contexts(a, b)
        rest = self._corpus.similarity(a, b) - shared["share"].sum()
        found = dict(zip(shared["context"], shared["share"], strict=True))
        return found | ({"(other contexts)": float(rest)} if abs(rest) > 1e-9 else {})

    def neighbours(self, text: str, k: int) -> pd.DataFrame:
        return self._corpus.neighbours(self._spelt([text])[0], k)

    def _spelt(self, texts: list[str]) -> list[str]:
        has, words = self._corpus.numbers, self._words
        new = [text for text in texts if text not in words and word_id(text) not in has]
        terms = self._scorer.terms.read(new)
        named = [term.synsets[0] for term in terms.values() if not term.words]
        lemmas = self._scorer.store.columns(cypher_file("bulk/describe"), synsets=named)
        of_synset = dict(zip(lemmas["id"], lemmas["lemmas"], strict=True))
        for text, term in terms.items():
            tried = term.words or map(word_id, of_synset[term.synsets[0]])
            words[text] = next((word for word in tried if word in has), text)
        return [words.get(text) or word_id(text) for text in texts]


def information_content(corpus: Corpus, scorer: Scorer) -> InformationContent:
    """Each word's count is shared equally among its senses."""
    table, terms = scorer.reader.table(pa.array(corpus.counts.words, pa.large_string()))
    senses = np.diff(table.starts)
    of_terms = np.bincount(terms, corpus.counts.frequencies, len(senses))
    shares: Array = np.repeat(of_terms / np.maximum(senses, 1), senses)
    counts = np.bincount(table.senses, shares, len(scorer.synsets))
    return InformationContent(f"corpus:{corpus.name}", scorer.synsets.information_content(counts))


def likely_hypernyms(
    corpus: Corpus, store: Store, terms: Terms, word: str, pos: str, k: int
) -> pd.DataFrame:
    """The synsets that gather more of a word's neighbours than their size would lead one to expect.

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
    above = defaultdict(list)
    synsets = list({sense for _, _, senses in ballots for sense in senses})
    for row in store.run(cypher_file("taxonomy/ancestors"), synsets=synsets):
        above[row["synset"]].append(row)

    total = sum(score for _, score, _ in ballots)
    votes: defaultdict[str, defaultdict[str, float]] = defaultdict(lambda: defaultdict(float))
    about = {}
    for neighbour, score, senses in ballots:
        weights = 1 / np.arange(1, len(senses) + 1) ** 2
        for sense, weight in zip(senses, weights / weights.sum(), strict=True):
            for row in above[sense]:
                votes[row["id"]][neighbour] += weight * score / total
                about[row["id"]] = row
    rows = [
        {
            "synset": id_,
            "score": (share := sum(voters.values())) * (math.log(share) + about[id_]["ic"]),
            "neighbours": ", ".join(sorted(voters, key=lambda voter: -voters[voter])[:6]),
            "definition": about[id_]["definition"],
        }
        for id_, voters in sorted(votes.items())
        if len(voters) > 1 and about[id_]["ic"] is not None
    ]
    frame = pd.DataFrame(rows, columns=["synset", "score", "neighbours", "definition"])
    return frame.sort_values("score", ascending=False, kind="stable", ignore_index=True)[
        : checked_k(k)
    ]
