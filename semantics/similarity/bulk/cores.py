"""Spreading long arrays over the cores. The kernels, NumPy and Arrow all release the GIL."""

import os
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

T = TypeVar("T")

_SMALLEST_SHARE = 50_000


def in_shares(size: int, work: Callable[[slice], T]) -> list[T]:
    """The results of `work` on consecutive parts of `range(size)`."""
    parts = max(1, min(os.cpu_count() or 1, size // _SMALLEST_SHARE))
    shares = [slice(size * at // parts, size * (at + 1) // parts) for at in range(parts)]
    if parts == 1:
        return [work(shares[0])]
    with ThreadPoolExecutor(parts) as pool:
        return list(pool.map(work, shares))
