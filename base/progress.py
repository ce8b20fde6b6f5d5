"""Progress and notes: on standard error, unless the caller listens with `reporting`."""

import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from contextvars import ContextVar

from sensegraph.base.lazy import lazy_imports

with lazy_imports(globals()):
    import tqdm

Listener = Callable[[str, float | None], None]
"""Takes what is being done, and the share of it that is finished where that is known."""

_listener: ContextVar[Listener | None] = ContextVar("listener", default=None)
_notes: ContextVar[list[str] | None] = ContextVar("notes", default=None)


@contextmanager
def reporting(listener: Listener) -> Iterator[None]:
    """Return a context in which this thread's progress goes to `listener`, not standard error.

    >>> steps = []
    >>> with sensegraph.reporting(lambda step, share: steps.append(step)):
    ...     lexicon.similarity("dog.n.01", "cat.n.01")["path"].score
    0.2
    """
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


def tell(note: str) -> None:
    """Announce what was taken from a user's file, or left out. A page keeps this in view."""
    if (notes := _notes.get()) is not None:
        notes.append(note)
    say(note)


@contextmanager
def collecting_notes() -> Iterator[list[str]]:
    """Yield a list to which each note that this thread tells is added."""
    notes: list[str] = []
    token = _notes.set(notes)
    try:
        yield notes
    finally:
        _notes.reset(token)


def counted(number: int, noun: str) -> str:
    """Return "1 row" or "1,200 rows"."""
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def first_few(items: Sequence[object]) -> str:
    """Return "3, 4", or "3, 4, 5, 8, 9 and 12 more"."""
    more = f" and {len(items) - 5:,} more" if len(items) > 5 else ""
    return ", ".join(map(str, items[:5])) + more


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

    interval = 0.1 if sys.stderr.isatty() else 10  # a log needs no animation
    with tqdm.tqdm(
        desc=message, total=total, unit=unit, unit_scale=True, mininterval=interval, delay=1
    ) as bar:
        yield bar.update
