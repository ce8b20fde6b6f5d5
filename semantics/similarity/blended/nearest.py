"""The synsets that a blend rates most like a term.

Encoding every definition would take minutes, so only those are scored that come high by their
names, by `wup` or by `lesk`.
"""

import numpy as np
import pandas as pd
import pyarrow as pa

from sensegraph.semantics.lookup.terms import Term
from sensegraph.semantics.ranking import checked_k, highest
from sensegraph.semantics.similarity.blended.blend import Blend
from sensegraph.semantics.similarity.bulk.nearest import against_all, listing
from sensegraph.semantics.similarity.bulk.scorer import Pairs, Scorer
from sensegraph.semantics.similarity.measures import MEASURES
from sensegraph.semantics.similarity.settings import Settings

SHORTLIST = 200


def nearest(scorer: Scorer, term: Term, blend: Blend, k: int, pos: str | None) -> pd.DataFrame:
    size = SHORTLIST + checked_k(k)
    (wup, by_wup), (lesk, by_lesk) = (
        against_all(scorer, term, MEASURES[name], Settings()) for name in ("wup", "lesk")
    )
    named = np.full(len(lesk), np.nan)
    for its in dict.fromkeys(term.classes):
        synsets, estimates = blend.estimates(term, its)
        named[synsets] = estimates
    named[scorer.synsets.numbers(list(term.synsets))] = np.nan
    listed = np.unique(np.concatenate([highest(each, size) for each in (named, wup, lesk)]))
    table, (own,) = scorer.reader.table(pa.array([term.text], pa.large_string()))
    scores = blend.score(Pairs.of(table, np.full(len(listed), own), listed, pos)).scores
    best = highest(scores, k)
    senses = np.where(np.isnan(wup), by_lesk, by_wup)[listed[best]]
    return listing(scorer, term, listed[best], scores[best], senses)
