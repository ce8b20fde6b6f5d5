"""What each quantity in the measures' formulas stands for."""

from typing import NamedTuple

from sensegraph.base.display import shown

INFORMATION_CONTENT = (
    "Information content (IC) is −ln P, where P is the share of a corpus's words of this part of "
    "speech that fall under the synset. The rarer the concept, the higher it is."
)
DEPTH = "Depth counts the synsets on the longest way up to the top, which has depth 1."

MEANINGS = {
    "nodes": "The number of synsets on the shortest route from {a} to {b}, both ends included. "
    "The route turns at {lcs}.",
    "height": "The height of the taxonomy: the number of is-a links on the longest way from any "
    "synset of this part of speech up to the top.",
    "depth": "The depth of {lcs}, the lowest common subsumer (lcs): the deepest ancestor that the "
    f"two share. {DEPTH}",
    "up_a": "The number of is-a links from {a} up to {lcs}.",
    "up_b": "The number of is-a links from {b} up to {lcs}.",
    "ic_shared": "The information content of {lcs}, the most informative ancestor that the two "
    f"share. {INFORMATION_CONTENT}",
    "ic_a": f"The information content of {{a}}. {INFORMATION_CONTENT}",
    "ic_b": f"The information content of {{b}}. {INFORMATION_CONTENT}",
}
"""By the operand's name. `{a}`, `{b}` and `{lcs}` stand for the synsets of a score."""


@shown()
class Quantity(NamedTuple):
    """One of the values that went into a score."""

    name: str
    """Its key in `Score.working`."""
    symbol: str
    value: float
    meaning: str
