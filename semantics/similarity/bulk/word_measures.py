"""Comparing one pair of terms by measures of whole words, which exist only for arrays."""

from collections.abc import Sequence

import pyarrow as pa

from sensegraph.semantics.lookup.terms import Term
from sensegraph.semantics.similarity.bulk.scorer import Scorer
from sensegraph.semantics.similarity.measures import Measure
from sensegraph.semantics.similarity.numbered_pairs import Pairs
from sensegraph.semantics.similarity.pair import compare
from sensegraph.semantics.similarity.results import Comparison, Score
from sensegraph.semantics.similarity.settings import Settings


def compare_words(
    scorer: Scorer,
    a: Term,
    b: Term,
    measures: Sequence[Measure],
    settings: Settings,
    pos: str | None,
) -> Comparison:
    """Return the scores of two terms. Any measures of senses are left to `pair.compare`."""
    of_senses = compare(scorer.store, a, b, [m for m in measures if not m.of_words], settings)
    scores = {
        measure.name: of_senses.get(measure.name) or _score(scorer, a, b, measure, settings, pos)
        for measure in measures
    }
    return Comparison(a, b, scores, {name: [] for name in scores} | of_senses.sense_pairs)


def _score(
    scorer: Scorer, a: Term, b: Term, measure: Measure, settings: Settings, pos: str | None
) -> Score:
    table, numbers = scorer.reader.table(pa.array([a.text, b.text], pa.large_string()))
    pair, model = Pairs.of(table, numbers[:1], numbers[1:], pos), settings.models[measure.name]
    best = model.score(pair)
    if best.notes is not None and best.notes.null_count == 0:
        return Score(measure.name, None, a.text, b.text, note=best.notes[0].as_py())
    return Score(measure.name, float(best.scores[0]), a.text, b.text, working=model.working(pair))
