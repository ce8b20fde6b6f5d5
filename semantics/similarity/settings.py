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
    """The value of each synset, except those under which the corpus has no word."""


class WordModel(Protocol):
    """A measure of whole words, such as a blend or a corpus."""

    def score(self, pairs: "Pairs") -> "Best":
        """Return the score of each pair."""

    def working(self, pair: "Pairs") -> dict[str, float]:
        """Return what each part contributed to the score of one pair."""


class Settings(NamedTuple):
    ic: InformationContent | None = None
    gloss_groups: tuple[str, ...] = GLOSS_GROUPS
    models: Mapping[str, WordModel] = MappingProxyType({})
    """The model of each measure of whole words, by the measure's name."""
