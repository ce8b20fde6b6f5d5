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
from sensegraph.semantics.disambiguation.profiles import SenseProfile, SenseProfiles, embed
from sensegraph.semantics.disambiguation.questions import Context, Numbers, Question
from sensegraph.semantics.disambiguation.supervised import WordExperts, features_of
from sensegraph.semantics.disambiguation.tagged_corpus import TaggedCorpus
from sensegraph.semantics.encoder.model import Encoder, Vectors, unit

_AROUND = 2
"""Sentences on each side."""


class Signal(NamedTuple):
    columns: list[Numbers]
    """Each has a number for each sense."""
    describe: Callable[[int], str]
    """Puts it into words for the sense at a position."""


Source = Callable[[Context], Iterator[list[Signal]]]
"""Gives the signals of each question."""


def _lead(values: Numbers) -> Numbers:
    lead: Numbers = values - values.mean()
    return lead


def frequency(corpus: TaggedCorpus, context: Context) -> Iterator[list[Signal]]:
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
        columns = [np.log(shares), shares, same * (counts == 0), same * np.log1p(counts.sum())]
        columns += [same * np.log(len(counts)), same * (pos == "NOUN"), same * (pos == "VERB")]
        clash = _lead(same * (named != capital) * (not capital or question.place > 0))
        yield [
            Signal(columns, partial(describe, question)),
            Signal([clash], lambda _: "whether it is written with a capital"),
        ]


def collocations(experts: WordExperts, context: Context) -> Iterator[list[Signal]]:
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
        columns = [np.arcsinh(_lead(ratios[kinds == kind].sum(axis=0))) for kind in KINDS]
        total = ratios.sum(axis=0)
        columns += [np.arcsinh(total - total.max()), ratios.max(axis=0, initial=0)]
        yield [Signal(columns, partial(describe, known, ratios))]


def links(pagerank: PageRank, lesk: Lesk, context: Context) -> Iterator[list[Signal]]:
    for question, ranks in zip(context.questions, pagerank.ranks(context), strict=True):
        shared = lesk.shared(context, question)
        own = np.array([sum(w for _, source, w in found if source < 0) for found in shared], float)
        every = np.array([sum(w for _, _, w in found) for found in shared], float)
        columns = [ranks.sentence, ranks.passage, np.log1p(own), np.log1p(every)]
        yield [Signal([_lead(column) for column in columns], partial(linked_words, ranks))]


def likeness(encoder: Encoder, profiles: SenseProfiles, context: Context) -> Iterator[list[Signal]]:
    """How near the word, its sentence and its surroundings are to each sense's vectors."""
    known = profiles.of(context.by_senses)
    vectors = embed(encoder, [sentence.words for sentence in context.sentences])
    wholes = np.array([words[-1] for words in vectors])
    passage = unit(wholes.sum(axis=0))
    for row, place, senses in context.questions:
        profile, word = known[senses], vectors[row][place]
        around = unit(wholes[max(row - _AROUND, 0) : row + _AROUND + 1].sum(axis=0))
        wider = context.breadth * np.array([around, passage]) + (1 - context.breadth) * wholes[row]
        cosines = profile.centres @ np.array([word, wholes[row], *unit(wider)]).T
        descriptions: tuple[Callable[[int], str], ...] = (
            partial(_nearest_use, profile, word),
            lambda _: "likeness to its definition",
            lambda _: "likeness to its synonyms and related words",
        )
        yield [
            Signal(_compared(cosines[:, kind], profile.sizes[:, kind]), describe)
            for kind, describe in enumerate(descriptions)
        ]


def _compared(cosines: Vectors, sizes: NDArray[np.int64]) -> list[Numbers]:
    """Each cosine's lead over the mean of the senses that have such a vector at all."""
    flat, has = cosines.reshape(len(sizes), -1), sizes > 0
    leads = (flat - flat.sum(axis=0) / max(has.sum(), 1)) * has[:, None]
    return [*leads.T, flat[:, 0], np.log1p(sizes)]


def _nearest_use(profile: SenseProfile, word: Vectors, at: int) -> str:
    own = np.flatnonzero(profile.owners == at)
    if not own.size:
        return "it has no example to compare with"
    (words, places), which = profile.uses[own[(profile.vectors[own] @ word).argmax()]]
    place = places[which]
    shown = [*words[max(place - 5, 0) : place], f"[{words[place]}]", *words[place + 1 : place + 6]]
    return f"likeness to its examples; the nearest is “{' '.join(shown)}”"
