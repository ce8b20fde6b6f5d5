"""Adding columns to a user's data frame without losing any of theirs."""

from collections.abc import Container, Hashable

import pandas as pd


def with_columns(frame: pd.DataFrame, added: pd.DataFrame) -> pd.DataFrame:
    """Return `frame` under its own index, followed by the columns of `added`, row for row."""
    return pd.concat([renamed_for(frame, added.columns), added.set_axis(frame.index)], axis=1)


def renamed_for(frame: pd.DataFrame, added: Container[Hashable]) -> pd.DataFrame:
    """Return `frame`, with `_input` after the name of each column that is among `added`."""

    def spared(name: Hashable) -> Hashable:
        spare = name
        while spare in added or (spare is not name and spare in frame.columns):
            spare = f"{spare}_input"
        return spare

    return frame.rename(columns=spared)
