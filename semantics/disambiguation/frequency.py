"""The first sense, and how likely each sense is before its context is seen."""

from functools import partial

import numpy as np

from sensegraph.semantics.disambiguation.inventory import SenseInventory, Senses
from sensegraph.semantics.disambiguation.questions import Context, Numbers, Verdict
from sensegraph.semantics.disambiguation.results import Clue


def prior(inventory: SenseInventory, senses: Senses, counts: Numbers | None = None) -> Numbers:
    """Return each sense's share of the tag counts, after adding 1/n to sense number n."""
    at = list(senses)
    smoothed = (inventory.counts[at] if counts is None else counts) + 1 / inventory.numbers[at]
    shares: Numbers = smoothed / smoothed.sum()
    return shares


def frequency_clue(inventory: SenseInventory, sense: int, weight: float) -> Clue:
    """Return a clue that gives a sense's number and tag count."""
    count = inventory.counts[sense]
    times = {0: "never tagged", 1: "tagged once"}.get(int(count), f"tagged {count:,} times")
    return Clue(f"sense {inventory.numbers[sense]} of {inventory.lemmas[sense]}, {times}", weight)


def first_sense(context: Context) -> list[Verdict]:
    """Return for each question a verdict for the wordnet's first sense."""
    inventory = context.inventory

    def clues(senses: Senses, at: int) -> list[Clue]:
        return [frequency_clue(inventory, senses[at], float(inventory.counts[senses[at]]))]

    verdicts = {}
    for senses in context.by_senses:
        # A few entries' counts disagree with their order, and the order is what "first" means.
        shares = np.minimum.accumulate(prior(inventory, senses))
        verdicts[senses] = Verdict(shares / shares.sum(), partial(clues, senses))
    return [verdicts[question.senses] for question in context.questions]
