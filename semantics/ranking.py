"""Listing the best `k` of anything."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from sensegraph.base.errors import InputError


def checked_k(k: int) -> int:
    """Return `k`, or raise `InputError` if it is below 1."""
    if k < 1:
        raise InputError(f"k is how many to list: at least 1, not {k}.")
    return k


def highest(values: NDArray[Any], k: int) -> NDArray[Any]:
    """Return the positions of the `k` highest values. NaNs are left out, and ties keep order."""
    places = np.flatnonzero(~np.isnan(values))
    if len(places) > checked_k(k):
        places = places[values[places] >= np.partition(values[places], -k)[-k]]
    return places[np.argsort(-values[places], kind="stable")[:k]]
