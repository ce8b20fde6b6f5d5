"""Scoring numbered pairs of terms: what `score`, `matrix` and `nearest` all come down to."""

from collections.abc import Callable, Iterator, Sequence
from functools import cached_property, lru_cache, partial

import numpy as np

from sensegraph.graph.store import Store
from sensegraph.semantics.compiled_loops import Array, in_shares
from sensegraph.semantics.lookup.terms import Terms
from sensegraph.semantics.similarity.bulk import kernels
from sensegraph.semantics.similarity.bulk.gloss_vectors import GlossVectors
from sensegraph.semantics.similarity.bulk.hirst_st_onge import HirstStOnge
from sensegraph.semantics.similarity.bulk.lesk import LeskRows
from sensegraph.semantics.similarity.bulk.synsets import SynsetArrays
from sensegraph.semantics.similarity.bulk.term_table import TermReader
from sensegraph.semantics.similarity.measures import Measure
from sensegraph.semantics.similarity.numbered_pairs import (
    Best,
    Pairs,
)
from sensegraph.semantics.similarity.settings import Settings

_BLOCK = 1 << 16
"""Sense pairs scored at a time: few enough for their operands to stay in the processor's cache."""


class Scorer:
    """Scores pairs of one lexicon's terms by any measures."""

    def __init__(self, store: Store, terms: Terms) -> None:
        self.store, self.terms = store, terms
        self.synsets = SynsetArrays(store.index)
        self.reader = TermReader(store, terms, self.synsets)
        self._lesk = lru_cache(maxsize=2)(partial(LeskRows, self.synsets, store.cache_path("")))
        self._vectors = lru_cache(2)(partial(GlossVectors, self.synsets, store.cache_path("")))

    @cached_property
    def hso(self) -> HirstStOnge:
        return HirstStOnge(self.synsets)

    def sense_model(self, measure: Measure, settings: Settings) -> HirstStOnge | GlossVectors:
        """Return what computes a measure of senses that has no Cypher."""
        return self.hso if measure.name == "hso" else self._vectors(settings.gloss_groups)

    def best(
        self, pairs: Pairs, measures: Sequence[Measure], settings: Settings, winners: bool = False
    ) -> dict[str, Best]:
        """Return each measure's best score over the senses of each pair."""
        formulas = {m: m.formula for m in measures if m.formula}
        names = {name for measure in formulas for name in measure.operands}

        def by_formula(xs: Array, ys: Array) -> list[Array]:
            operands = self.synsets.operands(xs, ys, names, settings.ic)
            return [np.asarray(formula.evaluate(operands), float) for formula in formulas.values()]

        found = {m.name: settings.models[m.name].score(pairs) for m in measures if m.of_words}
        if formulas:
            ranked = pairs._replace(allowed_a=pairs.allowed_a & self.synsets.taxonomies)
            found |= _over_senses(ranked, list(formulas), by_formula, True, winners)
        if others := [measure for measure in measures if not (measure.formula or measure.of_words)]:
            each = [
                self._lesk(settings.gloss_groups).overlap(pairs)
                if measure.name == "lesk"
                else self.sense_model(measure, settings).scores
                for measure in others
            ]
            found |= _over_senses(
                pairs, others, lambda *both: [scores(*both) for scores in each], False, winners
            )
        return {measure.name: found[measure.name] for measure in measures}


def sense_blocks(
    senses: tuple[Array, Array, Array],
    pairs: tuple[Array, Array, Array, Array],
    share: slice,
    same_class: bool,
) -> Iterator[tuple[slice, Array, Array, Array]]:
    """Yield the rows of `share` in blocks, each with its result of `kernels.sense_pairs`."""
    done = share.start
    while done < share.stop:
        a, b, allowed_a, allowed_b = (column[done : share.stop] for column in pairs)
        bounds, xs, ys = kernels.sense_pairs(
            *senses, a, b, allowed_a, allowed_b, same_class, _BLOCK
        )
        yield slice(done, done := done + len(bounds) - 1), bounds, xs, ys


def _over_senses(
    pairs: Pairs,
    measures: list[Measure],
    score: Callable[[Array, Array], list[Array]],
    same_class: bool,
    winners: bool,
) -> dict[str, Best]:
    size = len(pairs.a)
    found = {
        measure.name: Best(np.empty(size), *np.empty((2, size * winners), np.int32))
        for measure in measures
    }

    senses = pairs.table.starts, pairs.table.senses, pairs.table.classes

    def fill(share: slice) -> None:
        for rows, bounds, xs, ys in sense_blocks(senses, pairs[1:], share, same_class):
            places = np.empty(len(bounds) - 1, np.int32)
            for measure, values in zip(measures, score(xs, ys), strict=True):
                best = found[measure.name]
                kernels.best(values, bounds, measure.direction, best.scores[rows], places)
                if winners:
                    best.a[rows] = np.append(xs, -1)[places]
                    best.b[rows] = np.append(ys, -1)[places]

    in_shares(size, fill)
    return found
