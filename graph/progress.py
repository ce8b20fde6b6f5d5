"""Progress of long jobs: on standard error, unless the caller listens with `reporting`."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar

Listener = Callable[[str, float | None], None]
"""Takes what is being done, and the share of it that is finished where that is known."""

_listener: ContextVar[Listener | None] = ContextVar("listener", default=None)


@contextmanager
def reporting(listener: Listener) -> Iterator[None]:
    """Send this thread's progress to `listener` instead of standard error."""
    token = _listener.set(listener)
    try:
        yield
    finally:
        _listener.reset(token)


def say(message: str) -> None:
    """Announce a step."""
    if listener := _listener.get():
        listener(message, None)
    else:
        print(message, file=sys.stderr, flush=True)


@contextmanager
def meter(message: str, total: int, unit: str = "") -> Iterator[Callable[[int], object]]:
    """Announce a step of `total` units. Yields the function to call with each amount finished."""
    if listener := _listener.get():
        done = 0

        def advance(amount: int) -> None:
            nonlocal done
            done += amount
            listener(message, min(done / max(total, 1), 1.0))

        advance(0)
        yield advance
        return

    from tqdm import tqdm

    interval = 0.1 if sys.stderr.isatty() else 10  # a log needs no animation
    with tqdm(
        desc=message, total=total, unit=unit, unit_scale=True, mininterval=interval, delay=1
    ) as bar:
        yield bar.update
