"""Choosing a verb's arguments together."""

from bisect import bisect_right
from collections.abc import Iterable
from typing import NamedTuple

from sensegraph.graph.propositions import Span

CORE = ("ARG0", "ARG1", "ARG2", "ARG3", "ARG4", "ARG5", "ARGA")


class Option(NamedTuple):
    span: Span
    role: str
    gain: float
    """The log odds of this role against none."""


def decode(options: Iterable[Option]) -> list[Option]:
    """The options of greatest total gain in which no spans overlap and no core role repeats.

    This is weighted interval scheduling, with a best choice for each set of core roles used.
    """
    ordered = sorted((option for option in options if option.gain > 0), key=lambda o: o.span[1])
    ends = [option.span[1] for option in ordered]
    best: list[dict[int, tuple[float, tuple[Option, ...]]]] = [{0: (0.0, ())}]
    for option in ordered:
        bit = 1 << CORE.index(option.role) if option.role in CORE else 0
        states = dict(best[-1])
        for used, (total, chosen) in best[bisect_right(ends, option.span[0])].items():
            if not used & bit and total + option.gain > states.get(used | bit, (0.0,))[0]:
                states[used | bit] = (total + option.gain, (*chosen, option))
        best.append(states)
    return list(max(best[-1].values())[1])
