"""How well measures agree with people's ratings."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd

from sensegraph.base.display import shown


@shown("summary", "account")
@dataclass(frozen=True)
class Agreement:
    summary: pd.DataFrame
    """A row for each measure: `measure`, `spearman`, `pearson`, `coverage`, `scored`, `pairs`."""
    pairs: pd.DataFrame
    """The rated pairs: `a`, `b`, `rating`, a column for each measure, and `note`."""
    rows: pd.DataFrame
    """Every row and column of the file, with the scores. `note` says if a row was left out."""
    account: str
    """One line that says which sheet, header and columns were taken, and which rows left out."""


def correlations(pairs: pd.DataFrame, measures: Sequence[str]) -> pd.DataFrame:
    """Return the `Agreement.summary` of rated and scored pairs.

    A measure is judged on the pairs that it scores; Pearson's correlation leaves out infinite ones.
    """
    rows = []
    for measure in measures:
        scored = pairs[pairs[measure].notna()]
        finite = scored[np.isfinite(scored[measure])]
        rows.append(
            {
                "measure": measure,
                "spearman": _correlation(scored[measure].rank(), scored["rating"].rank()),
                "pearson": _correlation(finite[measure], finite["rating"]),
                "coverage": len(scored) / len(pairs),
                "scored": len(scored),
                "pairs": len(pairs),
            }
        )
    return pd.DataFrame(rows)


def _correlation(xs: "pd.Series[float]", ys: "pd.Series[float]") -> float:
    return xs.corr(ys) if xs.nunique() > 1 and ys.nunique() > 1 else np.nan
