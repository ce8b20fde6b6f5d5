"""What a score depends on besides the measure and the pair."""

from collections.abc import Mapping
from dataclasses import dataclass
from types import MappingProxyType
from typing import TYPE_CHECKING, NamedTuple, Protocol

from sensegraph.semantics.similarity.measures import GLOSS_GROUPS

if TYPE_CHECKING:
    from sensegraph.semantics.similarity.numbered_pairs import Best, Pairs


@dataclass(frozen=True, eq=False)
class InformationContent:
    """Information content from a corpus, in place of the graph's own."""

    name: str
    by_offset: Mapping[str, float]
    """Lacks the synsets under which the corpus has no word."""


class WordModel(Protocol):
    """What computes a measure of whole words."""

    def score(self, pairs: "Pairs") -> "Best": ...

    def working(self, pair: "Pairs") -> dict[str, float]:
        """What contributed to the score of one pair."""


class Settings(NamedTuple):
    ic: InformationContent | None = None
    gloss_groups: tuple[str, ...] = GLOSS_GROUPS
    models: Mapping[str, WordModel] = MappingProxyType({})
    """By the name of the measure."""
