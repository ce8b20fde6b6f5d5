"""Seeded runs by default. `FUZZ=100` makes each 100 times as long, with a new seed."""

import os
from datetime import timedelta

from hypothesis import HealthCheck, settings
from hypothesis import strategies as st

TIMES = int(os.environ.get("FUZZ", "0"))


def examples(count):
    return settings(
        max_examples=count * (TIMES or 1),
        derandomize=not TIMES,
        deadline=timedelta(seconds=20) if TIMES else None,
        database=None,
        suppress_health_check=list(HealthCheck),
    )


def soup(pieces, most=30):
    """Text made mostly of these pieces."""
    piece = st.sampled_from([*pieces, None]).flatmap(
        lambda its: st.text(max_size=2) if its is None else st.just(its)
    )
    return st.lists(piece, max_size=most).map("".join)


@st.composite
def damaged(draw, parts, replacements):
    """The parts joined, with a few of them replaced, repeated or swapped for another."""
    parts = list(parts)
    places = st.integers(0, len(parts) - 1)
    for at in draw(st.lists(places, min_size=1, max_size=3)):
        parts[at] = draw(
            st.sampled_from([*replacements, parts[at] * 2, *[parts[draw(places)]] * 5])
        )
    return parts[0][:0].join(parts)
