"""The record of what a user has added to a wordnet, which either store keeps beside the graph.

It holds what the user's files said, not the rows that were made of it, so it can be applied to
another edition. A synset is named by a key: an added one by its offset, and one of the wordnet's
own by its entry in the addition's `anchors`.
"""

import json
from dataclasses import dataclass, field
from typing import Any, NamedTuple, Self
from zlib import crc32

from sensegraph.base.errors import StoreError
from sensegraph.graph.counterparts import SynsetClues
from sensegraph.graph.schema import LaterFormatError, Manifest

FORMAT_VERSION = 1


class NewSynset(NamedTuple):
    """A synset that the wordnet lacks."""

    key: str
    row: int
    """Its row in the user's table, or 0."""
    pos: str
    lemmas: list[str]
    definition: str
    examples: list[str]
    ili: str = ""


class NewWords(NamedTuple):
    """More words and texts for a synset. In another language than the wordnet's, a translation."""

    synset: str
    language: str
    lemmas: list[str]
    forms: list[str]
    """Inflections of the first lemma."""
    definitions: list[str]
    examples: list[str]


class NewLink(NamedTuple):
    """A relation. Where an end has a word, it is that word's sense in the synset."""

    type: str
    source: str
    target: str
    source_word: str = ""
    target_word: str = ""


@dataclass
class Addition:
    """What one file added to a wordnet."""

    name: str
    credit: str = ""
    """Who made it, and under what licence, if the file says."""
    synsets: list[NewSynset] = field(default_factory=list)
    words: list[NewWords] = field(default_factory=list)
    links: list[NewLink] = field(default_factory=list)
    anchors: dict[str, SynsetClues] = field(default_factory=dict)
    """The wordnet's own synsets that it names, by `ID@FINGERPRINT` of the wordnet at the time."""

    @property
    def word_count(self) -> int:
        """The number of words that it gives to synsets, new or not."""
        own = {(its.key, lemma) for its in self.synsets for lemma in its.lemmas}
        return len(own | {(its.synset, lemma) for its in self.words for lemma in its.lemmas})

    def named_keys(self) -> set[str]:
        """Return the key of each synset that its words and links name."""
        ends = {end for link in self.links for end in (link.source, link.target)}
        return ends | {its.synset for its in self.words}

    def updated(self, later: Self) -> Self:
        """Return this addition with all that a later reading of its file says, which wins."""
        again = {synset.key for synset in later.synsets}
        words = {(its.synset, its.language) for its in later.words}
        links = [link for link in self.links if link.source not in again]
        return type(self)(
            self.name,
            later.credit,
            list({its.key: its for its in (*self.synsets, *later.synsets)}.values()),
            [its for its in self.words if (its.synset, its.language) not in words] + later.words,
            list(dict.fromkeys(links + later.links)),
            self.anchors | later.anchors,
        )

    def without(self, keys: set[str]) -> Self:
        """Return this addition without some synsets, and without their words and links."""
        return type(self)(
            self.name,
            self.credit,
            [its for its in self.synsets if its.key not in keys],
            [its for its in self.words if its.synset not in keys],
            [its for its in self.links if keys.isdisjoint((its.source, its.target))],
            self.anchors,
        )

    def as_plain(self) -> dict[str, Any]:
        """Return this addition as JSON holds it, without the anchors that it no longer names."""
        named = self.named_keys()
        return vars(self) | {"anchors": {k: its for k, its in self.anchors.items() if k in named}}


@dataclass
class AdditionsRecord:
    """A graph's additions in the order in which they were made, and how to take them out."""

    additions: list[Addition] = field(default_factory=list)
    base: Manifest | None = None
    """The wordnet's manifest without them."""
    changed: dict[str, dict[str, dict[str, Any]]] = field(default_factory=dict)
    """By label, id and property, the values of the wordnet's own nodes that they replaced."""
    links: list[list[str]] = field(default_factory=list)
    """The relationships that they made between two of the wordnet's own nodes."""

    def to_json(self) -> str:
        content = vars(self) | {
            "additions": [addition.as_plain() for addition in self.additions],
            "base": self.base and self.base.to_json(),
        }
        checked = {"format": FORMAT_VERSION, "checksum": _checksum(content), **content}
        return json.dumps(checked, ensure_ascii=False)

    @classmethod
    def from_json(cls, text: str, where: str) -> Self:
        """Return the record that a store holds, which is empty if `text` is."""
        if not text:
            return cls()
        try:
            content = json.loads(text)
            if (version := content.pop("format")) > FORMAT_VERSION:
                raise LaterFormatError(
                    f"The additions in {where} were stored in format {version} by a later "
                    "sensegraph. Upgrade sensegraph to change this graph."
                )
            if content.pop("checksum") != _checksum(content):
                raise ValueError("it does not match its checksum")
            additions = [_addition(**its) for its in content["additions"]]
            base = Manifest.from_json(content["base"])
            return cls(additions, base, content["changed"], content["links"])
        except (ValueError, LookupError, TypeError, AttributeError) as error:
            raise StoreError(
                f"The record of your additions in {where} is damaged ({error}), so nothing was "
                "changed. Restore it, or remove the graph with `sensegraph graphs remove`, load "
                "it again and add your files again."
            ) from error


def _checksum(content: dict[str, Any]) -> int:
    return crc32(json.dumps(content).encode())


def _addition(name: str, credit: str, anchors: dict[str, Any], **rows: Any) -> Addition:
    return Addition(
        name,
        credit,
        [NewSynset(*row) for row in rows["synsets"]],
        [NewWords(*row) for row in rows["words"]],
        [NewLink(*row) for row in rows["links"]],
        {key: SynsetClues(*clues) for key, clues in anchors.items()},
    )
