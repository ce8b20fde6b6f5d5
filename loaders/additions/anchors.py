"""The wordnet's synsets that an addition names: finding them now, and again after a load."""

from collections.abc import Callable, Mapping, Sequence
from functools import cached_property

import pandas as pd

from sensegraph.base.errors import InputError
from sensegraph.base.progress import counted, first_few, tell
from sensegraph.graph.additions import Addition
from sensegraph.graph.counterparts import SynsetClues, pair_synsets
from sensegraph.graph.index.wordnet import WordnetIndex
from sensegraph.graph.schema import word_class
from sensegraph.graph.tables import Tables
from sensegraph.loaders.wordnets import editions
from sensegraph.loaders.wordnets.corpus_counts import counts_fit


class Anchoring:
    """Finds synsets in an open graph for an addition that is being read. -1 stands for none.

    Args:
        ilis: Returns the number of the synset that has each ILI.
    """

    def __init__(
        self, index: WordnetIndex, addition: Addition, ilis: Callable[[], Mapping[str, int]]
    ) -> None:
        self.index, self.addition, self._ilis = index, addition, ilis
        self._base = index.manifest.base or index.manifest.fingerprint

    def key(self, synset: int, *, brief: bool = False) -> str:
        """Return the addition's key for a synset. If `brief`, an ILI stands for its texts."""
        index = self.index
        if index.added_by(synset):
            return index.synset_offsets[synset]
        key = f"{index.synset_ids[synset]}@{self._base}"
        brief = brief and bool(index.ilis[synset])
        if not (brief and key in self.addition.anchors):
            self.addition.anchors[key] = SynsetClues(
                self.pos(synset),
                index.synset_offsets[synset],
                index.synset_lemmas[synset],
                "" if brief else index.definitions[synset],
                index.ilis[synset],
                [] if brief else [index.sense_keys[at] for at in index.synset_senses[synset]],
            )
        return key

    def pos(self, synset: int) -> str:
        """Return a synset's part of speech: n, v, a or r."""
        return word_class(chr(self.index.synset_pos[synset]))

    def by_ili(self, ili: str) -> int:
        """Return the synset that has an interlingual index, such as `i46360`."""
        return self._ilis().get(ili, -1)

    def by_offset_in_30(self, offset: str) -> int:
        """Return the synset that has this offset in WordNet 3.0, whichever edition is open."""
        spellings = [offset[:-1] + pos for pos in ("as" if offset[-1] in "as" else offset[-1])]
        if counts_fit(self.index.manifest):
            return max(map(self.index.synset_offsets.find, spellings))
        if not self._ilis():
            return -1
        return max(self.by_ili(self._ilis_in_30.get(its, "")) for its in spellings)

    @cached_property
    def _ilis_in_30(self) -> dict[str, str]:
        return editions.wordnet_30_ilis(editions.wordnet_30_offsets())


def anchored_ids(base: Tables, addition: Addition) -> dict[str, str]:
    """Return the `Synset.id` in `base` for each of an addition's anchors, or raise an error.

    Only a translation may lose some of its synsets: its words for them wait in the record.
    """
    named = addition.named_keys()
    by_wordnet: dict[str, list[str]] = {}
    for key in filter(named.__contains__, addition.anchors):
        by_wordnet.setdefault(key.rpartition("@")[2], []).append(key)
    ids = {key: key.rpartition("@")[0] for key in by_wordnet.pop(base.manifest.fingerprint, ())}
    for keys in by_wordnet.values():
        wanted = [addition.anchors[key] for key in keys]
        names, candidates = _candidates(base, wanted)
        ids |= {keys[at]: names[its.row] for at, its in pair_synsets(wanted, candidates).items()}

    lost = [key for keys in by_wordnet.values() for key in keys if key not in ids]
    needed = {end for link in addition.links for end in (link.source, link.target)}
    needed |= {its.synset for its in addition.words if its.language == base.manifest.language}
    if blocking := (lost if len(lost) > len(ids) else [key for key in lost if key in needed]):
        raise _no_counterpart(base, addition, blocking)
    if lost:
        tell(
            f"{addition.name} has words for {counted(len(lost), 'synset')} that "
            f"{base.manifest.name} lacks. They are kept for an edition that has them."
        )
    return ids


def _no_counterpart(base: Tables, addition: Addition, lost: list[str]) -> InputError:
    terms = {synset.key: synset.lemmas[0] for synset in addition.synsets if synset.lemmas}
    under = {link.target: terms[link.source] for link in addition.links if link.source in terms}
    listed = [
        key.rpartition("@")[0] + (f" (for {under[key]!r})" if key in under else "") for key in lost
    ]
    return InputError(
        f"Your addition {addition.name} needs synsets that {base.manifest.name} lacks: "
        f"{first_few(listed)}. Nothing was changed. Load into another graph with --graph, or "
        f"first run `sensegraph additions remove {addition.name}`."
    )


def _candidates(base: Tables, wanted: Sequence[SynsetClues]) -> tuple[list[str], list[SynsetClues]]:
    """Return the ids and clues of the synsets that share any clue with the `wanted` ones."""
    synsets = base.nodes["Synset"]
    synsets = synsets.assign(ili=synsets["ili"].fillna("") if "ili" in synsets else "")
    members = base.edges[base.edges["type"] == "IN_SYNSET"]
    senses = base.nodes["Sense"]
    worded = senses["id"][senses["lemma"].isin({w for its in wanted for w in its.lemmas})]
    keys = {key for its in wanted for key in its.keys}.union(worded.tolist())
    near = synsets["id"].isin(members["target"][members["source"].isin(keys)])
    for clue in ("ili", "offset", "definition"):
        near |= synsets[clue].isin({getattr(its, clue) for its in wanted} - {""})
    synsets = pd.DataFrame(synsets[near])
    members = members[members["target"].isin(synsets["id"])]
    own_keys: dict[str, list[str]] = {}
    for key, synset in zip(members["source"].tolist(), members["target"].tolist(), strict=True):
        own_keys.setdefault(synset, []).append(key)
    columns = (synsets[name].tolist() for name in ("id", *SynsetClues._fields[:-1]))
    return synsets["id"].tolist(), [
        SynsetClues(word_class(pos), offset, list(lemmas), text, ili, own_keys.get(id_, []))
        for id_, pos, offset, lemmas, text, ili in zip(*columns, strict=True)
    ]
