"""The numbers that the ranker weighs for each sense, in groups that a person can read."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from sensegraph.semantics.disambiguation.classifiers import KINDS, likelihood_ratios
from sensegraph.semantics.disambiguation.frequency import frequency_clue
from sensegraph.semantics.disambiguation.lesk import Lesk
from sensegraph.semantics.disambiguation.pagerank import PageRank, linked_words
from sensegraph.semantics.disambiguation.questions import Context, Numbers, Question
from sensegraph.semantics.disambiguation.sense_vectors import SenseProfile, SenseProfiles, embed
from sensegraph.semantics.disambiguation.supervised import WordExperts, features_of
from sensegraph.semantics.disambiguation.tagged_corpus import TaggedCorpus
from sensegraph.semantics.encoder.model import Encoder, Vectors, unit

_AROUND = 2
"""How many sentences on each side count as nearby."""
_COSINES = [
    f"{theirs} with this {ours}"
    for theirs in ("word", "text")
    for ours in ("word", "sentence", "neighbourhood", "passage")
]
"""Which vector of a sense's texts is compared with which vector of the context."""


class Signal(NamedTuple):
    """A group of the ranker's features that an explanation shows as one clue."""

    columns: dict[str, Numbers]
    """Each feature's value for each sense, under the name that it has in `ranker.json`."""
    describe: Callable[[int], str]
    """Returns the clue's text for the sense at a position."""


SignalSource = Callable[[Context], Iterator[list[Signal]]]
"""Yields some of the signals of each question in a passage."""


def _lead(values: Numbers) -> Numbers:
    """Return how far each sense's value is above the mean of the word's senses."""
    lead: Numbers = values - values.mean()
    return lead


def frequency(corpus: TaggedCorpus, context: Context) -> Iterator[list[Signal]]:
    """Yield the signals of how often each sense is tagged, and of its capital letter."""
    inventory = context.inventory

    def describe(question: Question, at: int) -> str:
        return frequency_clue(inventory, question.senses[at], 0).text

    for question in context.questions:
        counts = corpus.counts[list(question.senses)]
        same = np.ones(len(counts))
        pos = context.sentences[question.sentence].tags[question.place]
        named = np.array([inventory.lemmas[sense][0].isupper() for sense in question.senses])
        capital = context.word(question)[:1].isupper()
        shares = (counts + 0.5) / (counts + 0.5).sum()
        columns = {
            "frequency: log share of tags": np.log(shares),
            "frequency: share of tags": shares,
            "frequency: never tagged": same * (counts == 0),
            "frequency: log tags of the word": same * np.log1p(counts.sum()),
            "frequency: log senses of the word": same * np.log(len(counts)),
            "frequency: is a noun": same * (pos == "NOUN"),
            "frequency: is a verb": same * (pos == "VERB"),
        }
        clash = _lead(same * (named != capital) * (not capital or question.place > 0))
        yield [
            Signal(columns, partial(describe, question)),
            Signal({"capital differs": clash}, lambda _: "whether it is written with a capital"),
        ]


def collocations(experts: WordExperts, context: Context) -> Iterator[list[Signal]]:
    """Yield the signal of naive Bayes' votes, summed for each kind of feature."""

    def describe(known: list[str], ratios: Numbers, at: int) -> str:
        if not known:
            return "no tagged example shares a feature"
        leads = ratios[:, at] - ratios.mean(axis=1)
        telling = np.argsort(-leads * np.sign(leads.sum()))[:2]
        return f"features of tagged examples ({'; '.join(known[row] for row in telling)})"

    for question in context.questions:
        counts = experts.counts(question.senses)
        known, ratios = likelihood_ratios(counts, features_of(context, question))
        kinds = np.array([feature.partition(" ")[0] for feature in known], str)
        votes = {kind.rstrip(":"): ratios[kinds == kind].sum(axis=0) for kind in KINDS}
        columns = {f"collocations: {kind}": np.arcsinh(_lead(votes[kind])) for kind in votes}
        total = ratios.sum(axis=0)
        columns["collocations: all, against the best sense"] = np.arcsinh(total - total.max())
        columns["collocations: strongest"] = ratios.max(axis=0, initial=0)
        yield [Signal(columns, partial(describe, known, ratios))]


def links(pagerank: PageRank, lesk: Lesk, context: Context) -> Iterator[list[Signal]]:
    """Yield the signal of PageRank and of the words that glosses share with the sentence."""
    for question, ranks in zip(context.questions, pagerank.ranks(context), strict=True):
        shared = lesk.shared(context, question)
        own = np.array([sum(w for _, source, w in found if source < 0) for found in shared], float)
        every = np.array([sum(w for _, _, w in found) for found in shared], float)
        columns = {
            "links: rank from the sentence": _lead(ranks.sentence),
            "links: rank from the passage": _lead(ranks.passage),
            "links: overlap with its gloss": _lead(np.log1p(own)),
            "links: overlap with related glosses too": _lead(np.log1p(every)),
        }
        yield [Signal(columns, partial(linked_words, ranks))]


def likeness(encoder: Encoder, profiles: SenseProfiles, context: Context) -> Iterator[list[Signal]]:
    """Yield the signals of how near the word and its context are to each sense's vectors."""
    known = profiles.of(context.by_senses)
    vectors = embed(encoder, [sentence.words for sentence in context.sentences])
    wholes = np.array([words[-1] for words in vectors])
    passage = unit(wholes.sum(axis=0))
    for row, place, senses in context.questions:
        profile, word = known[senses], vectors[row][place]
        around = unit(wholes[max(row - _AROUND, 0) : row + _AROUND + 1].sum(axis=0))
        wider = context.breadth * np.array([around, passage]) + (1 - context.breadth) * wholes[row]
        cosines = profile.centres @ np.array([word, wholes[row], *unit(wider)]).T
        descriptions: dict[str, Callable[[int], str]] = {
            "examples": partial(_nearest_use, profile, word),
            "definition": lambda _: "likeness to its definition",
            "related words": lambda _: "likeness to its synonyms and related words",
        }
        yield [
            Signal(_compared(kind, cosines[:, at], profile.sizes[:, at]), describe)
            for at, (kind, describe) in enumerate(descriptions.items())
        ]


def _compared(kind: str, cosines: Vectors, sizes: NDArray[np.int64]) -> dict[str, Numbers]:
    """Return each cosine's lead over the mean of the senses that have this kind of text."""
    flat, has = cosines.reshape(len(sizes), -1), sizes > 0
    leads = (flat - flat.sum(axis=0) / max(has.sum(), 1)) * has[:, None]
    columns = {f"{kind}: {name}": lead for name, lead in zip(_COSINES, leads.T, strict=True)}
    return columns | {f"{kind}: plain cosine": flat[:, 0], f"{kind}: log number": np.log1p(sizes)}


def _nearest_use(profile: SenseProfile, word: Vectors, at: int) -> str:
    """Return a clue that quotes the sense's example in which the word is used most alike."""
    own = np.flatnonzero(profile.owners == at)
    if not own.size:
        return "it has no example to compare with"
    (words, places), which = profile.uses[own[(profile.vectors[own] @ word).argmax()]]
    place = places[which]
    shown = [*words[max(place - 5, 0) : place], f"[{words[place]}]", *words[place + 1 : place + 6]]
    return f"likeness to its examples; the nearest is “{' '.join(shown)}”"
