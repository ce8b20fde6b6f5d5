"""What a check, a comparison of two wordnets and an export give."""

from dataclasses import dataclass
from typing import NamedTuple

EXPORT_FORMATS = ("graphml", "csv", "parquet")


class Check(NamedTuple):
    title: str
    meaning: str
    fault: bool
    """Whether a finding is a mistake, and not just worth a look."""


CHECKS = {
    "cycle": Check(
        "Hypernym cycles",
        "A synset is its own ancestor. The measures ignore the first link shown.",
        True,
    ),
    "crossing": Check(
        "Crossing is-a links",
        "An is-a link joins two parts of speech, or senses. The measures ignore it.",
        True,
    ),
    "redundant": Check(
        "Redundant is-a links", "A synset's parent is also its ancestor by another way up.", True
    ),
    "one-sided-antonym": Check(
        "One-sided antonyms",
        "One word has another as its antonym, but not the other way round.",
        True,
    ),
    "no-definition": Check("Missing definitions", "A synset has no definition.", True),
    "no-word": Check("Synsets without a word", "Only its id or a relation leads to it.", False),
    "orphan": Check("Orphans", "A noun or verb has neither a hypernym nor a hyponym.", False),
    "several-parents": Check("Several parents", "A synset has more than one hypernym.", False),
}

CHANGES = {
    "added": "Only the newer wordnet has this synset.",
    "removed": "Only the older wordnet has this synset.",
    "moved": "Its hypernyms differ.",
    "relabelled": "Its words differ.",
    "redefined": "Its definition differs.",
}


@dataclass(frozen=True, slots=True)
class Finding:
    check: str
    """A key of `CHECKS`."""
    synset: str
    related: tuple[str, ...]
    """The other synsets concerned, in the order in which `detail` names them."""
    detail: str


@dataclass(frozen=True, slots=True)
class Statistic:
    group: str
    """A part of speech, `nodes`, `relationships`, or `source` for what the load found odd."""
    name: str
    value: float


@dataclass(frozen=True)
class Health:
    statistics: list[Statistic]
    findings: list[Finding]
    """In the order of `CHECKS`, then by synset."""

    def of(self, check: str) -> list[Finding]:
        return [finding for finding in self.findings if finding.check == check]


@dataclass(frozen=True, slots=True)
class Change:
    change: str
    """A key of `CHANGES`."""
    synset: str | None
    """Its id in the newer wordnet."""
    was: str | None
    """Its id in the older one."""
    before: str
    after: str
    """The hypernyms, words or definition that differ; for a whole synset, its definition."""


class Exported(NamedTuple):
    nodes: int
    relationships: int
