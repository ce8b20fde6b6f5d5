"""What WordNet 3.0 gives to the other editions of the English wordnet: ILIs and tag counts.

The interlingual index (ILI) was numbered from WordNet 3.0: a synset's is its position, from `i1`,
in `data.adj`, `data.adv`, `data.verb` and `data.noun`.
"""

from __future__ import annotations

import re
from collections.abc import Iterable
from pathlib import Path

from sensegraph.base.errors import DataError
from sensegraph.base.lazy import lazy_imports
from sensegraph.base.progress import say
from sensegraph.graph.counterparts import SynsetClues, pair_synsets
from sensegraph.graph.schema import word_class
from sensegraph.loaders.corpora import corpus
from sensegraph.loaders.wordnets import wndb_lines
from sensegraph.loaders.wordnets.wndb_lines import parsed, place

with lazy_imports(globals()):
    from sensegraph.loaders.wordnets import assembly

WORDNET_30_SYNSETS = 117_659
OFFSET = re.compile(r"\d{8}-[nvasr]")
"""The form of a `Synset.offset` from database files."""

_FILES = {"a": "adj", "r": "adv", "v": "verb", "n": "noun"}
_EDITION = re.compile(r"(Princeton )?WordNet \d|(Open )?English WordNet \d", re.IGNORECASE)


def is_english_edition(name: str) -> bool:
    """Return whether a wordnet's name is that of Princeton's or the Open English WordNet."""
    return bool(_EDITION.match(name))


def wordnet_30_ilis(offsets: Iterable[str]) -> dict[str, str]:
    """Return the ILI of each `Synset.offset`, given all those of WordNet 3.0."""
    ordered = sorted(offsets, key=lambda its: ("arvn".index(word_class(its[-1])), its))
    return {offset: f"i{number}" for number, offset in enumerate(ordered, start=1)}


def wordnet_30_offsets() -> list[str]:
    """Return every `Synset.offset` of WordNet 3.0, in the order of their ILIs."""
    folder = corpus("wordnet")
    return [
        offset
        for name in _FILES.values()
        for offset in parsed(folder / f"data.{name}", lambda line: f"{line[:8]}-{line[12]}")
    ]


def wordnet_30_clues() -> list[SynsetClues]:
    """Return what each synset of WordNet 3.0 is recognised by, in the order of their ILIs."""
    return _read_wordnet_30(corpus("wordnet"))[0]


def _read_wordnet_30(folder: Path) -> tuple[list[SynsetClues], dict[str, int]]:
    """Return the synsets in the order of their ILIs, and the tag count of each sense key."""
    keys: dict[wndb_lines.Place, list[str]] = {}
    counts = {}
    for (_, synset), (key, count) in parsed(folder / "index.sense", wndb_lines.sense_line):
        keys.setdefault(synset, []).append(key)
        counts[key] = count
    synsets: list[SynsetClues] = []
    for pos, name in _FILES.items():
        for entry in parsed(folder / f"data.{name}", wndb_lines.data_line):
            clues = SynsetClues(
                pos,
                f"{entry.offset:08d}-{entry.pos}",
                [lemma.replace("_", " ") for lemma in entry.lemmas],
                wndb_lines.split_gloss(entry.gloss)[0],
                f"i{len(synsets) + 1}",
                keys.get(place(pos, entry.offset), []),
            )
            synsets.append(clues)
    return synsets, counts


def completed(wordnet: assembly.SourceWordnet) -> assembly.SourceWordnet:
    """Give an English edition the ILIs and tag counts that its files lack, and return it."""
    is_30 = (wordnet.name, len(wordnet.synsets)) == ("WordNet 3.0", WORDNET_30_SYNSETS)
    if is_30 and not wordnet.id_prefix:  # WN-LMF states its own ILIs
        ilis = wordnet_30_ilis(synset.offset for synset in wordnet.synsets)
        wordnet.properties.setdefault("ili", {s.id: ilis[s.offset] for s in wordnet.synsets})
    has_ilis = bool(wordnet.properties.get("ili"))
    has_counts = any(sense.tag_count for sense in wordnet.senses)
    if not is_english_edition(wordnet.name) or (has_ilis and has_counts):
        return wordnet
    lacking = " and ".join(["ILIs"] * (not has_ilis) + ["tag counts"] * (not has_counts))
    say(f"Carrying {lacking} over from WordNet 3.0")
    try:
        earlier, counts = _read_wordnet_30(corpus("wordnet"))
    except DataError as error:
        say(f"{error} {wordnet.name} is loaded without {lacking}.")
        return wordnet
    pairs = pair_synsets(earlier, _clues(wordnet))
    was = {wordnet.synsets[later.row].id: earlier[row] for row, later in pairs.items()}
    if not has_ilis:
        wordnet.properties["ili"] = {id_: synset.ili for id_, synset in was.items()}
        new = len(wordnet.synsets) - len(was)
        wordnet.oddities["synsets without an ILI, as WordNet 3.0 lacks them"] = new
    if not has_counts:
        _carry_counts(wordnet, was, counts)
    return wordnet


def _clues(wordnet: assembly.SourceWordnet) -> list[SynsetClues]:
    keys: dict[str, list[str]] = {synset.id: [] for synset in wordnet.synsets}
    for sense in wordnet.senses:
        keys[sense.synset].append(sense.id)
    ilis = wordnet.properties.get("ili", {})
    return [
        SynsetClues(
            word_class(s.pos), s.offset, s.lemmas, s.definition, ilis.get(s.id, ""), keys[s.id]
        )
        for s in wordnet.synsets
    ]


def _carry_counts(
    wordnet: assembly.SourceWordnet, was: dict[str, SynsetClues], counts: dict[str, int]
) -> None:
    """Give each sense the count of its word in the same synset, or else that of its sense key."""
    for at, sense in enumerate(wordnet.senses):
        stem = f"{sense.lemma.lower().replace(' ', '_')}%"
        keys = was[sense.synset].keys if sense.synset in was else ()
        key = next((key for key in keys if key.startswith(stem)), sense.id)
        if count := counts.get(key):
            wordnet.senses[at] = sense._replace(tag_count=count)
            wordnet.oddities["senses whose tag counts are those of WordNet 3.0"] += 1
