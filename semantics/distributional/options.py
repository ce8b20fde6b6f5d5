"""The choices that make a distributional model, and which of them go together."""

from dataclasses import dataclass

from sensegraph import limits
from sensegraph.base.errors import InputError

CONTEXTS = {
    "window": "the words up to `window` places away, within the sentence",
    "sentence": "the other words of the sentence",
    "paragraph": "the other words of the paragraph",
    "document": "the document itself",
}
WEIGHTINGS = {
    "ppmi": "PMI, or 0 where that is negative",
    "pmi": "ln P(t,c) / P(t)P(c), or 0 for a pair that was never seen",
    "t-test": "(P(t,c) - P(t)P(c)) / sqrt(P(t)P(c)), for unseen pairs too",
    "frequency": "the count",
    "binary": "1 for a pair that was seen",
}
COMPARISONS = {
    "cosine": "the cosine of the angle between the two vectors",
    "jaccard": "sum of min / sum of max",
    "dice": "2 sum of min / sum of both",
    "jensen-shannon": "1 - the divergence, in bits, of the vectors scaled to sum to 1",
}

_SIGNED = ("pmi", "t-test")


@dataclass(frozen=True)
class Options:
    context: str = "window"
    window: int = 4
    weighting: str = "ppmi"
    comparison: str = "cosine"

    def __post_init__(self) -> None:
        choices = {"context": CONTEXTS, "weighting": WEIGHTINGS, "comparison": COMPARISONS}
        for kind, known in choices.items():
            if (value := getattr(self, kind)) not in known:
                raise InputError(f"There is no {kind} {value!r}. Choose from {', '.join(known)}.")
        if not 1 <= self.window <= limits.WIDEST_WINDOW:
            raise InputError(f"A window is 1 to {limits.WIDEST_WINDOW} words on each side.")
        if self.weighting in _SIGNED and self.comparison != "cosine":
            raise InputError(
                f"{self.comparison} treats weights as amounts, and {self.weighting} weights can be "
                "negative. Use ppmi, or compare by cosine."
            )
