"""What a score depends on besides the measure and the pair."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import NamedTuple

from sensegraph.semantics.similarity.measures import GLOSS_GROUPS


@dataclass(frozen=True, eq=False)
class InformationContent:
    """Information content from a corpus, in place of the graph's own."""

    name: str
    by_offset: Mapping[str, float]
    """Lacks the synsets under which the corpus has no word."""


class Settings(NamedTuple):
    ic: InformationContent | None = None
    gloss_groups: tuple[str, ...] = GLOSS_GROUPS
