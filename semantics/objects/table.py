"""The objects of one wordnet, each made from the index when it is first asked for."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Mapping
from functools import cached_property
from itertools import islice
from typing import Any, NamedTuple, TypeVar

from sensegraph.base.errors import WordNetError
from sensegraph.graph.languages import language_code
from sensegraph.graph.schema import Manifest
from sensegraph.graph.store import Store
from sensegraph.semantics.lookup.given_objects import offset_of, own_synset
from sensegraph.semantics.lookup.words import not_loaded

K = TypeVar("K", bound=Hashable)
V = TypeVar("V")

Counts = dict[str, dict[Any, float]]
"""NLTK's `wordnet_ic`: for each part of speech, the count under each offset, and at 0 the total."""

_MOST_REMEMBERED = 500_000
_OFFSETS_CHECKED = 50


class Memo(dict[K, V]):
    """Remembers the answers of a function, which are then read as quickly as any dictionary's."""

    def __init__(self, answer: Callable[[K], V], most: int = _MOST_REMEMBERED) -> None:
        self._answer, self._most = answer, most

    def __missing__(self, key: K) -> V:
        if len(self) >= self._most:
            self.clear()
        return self.setdefault(key, self._answer(key))


class WordnetSources(NamedTuple):
    """What the objects need from outside this layer."""

    store: Callable[[], Store]
    verb_frames: Mapping[int, str]
    named_counts: Callable[[str, Manifest], Counts]
    recipe: tuple[Any, ...]
    """A function and the arguments with which it returns the reader. A pickle holds them."""


class SynsetTable(dict[int, V]):
    """Each synset's one object, by its number in the index. The last number is `*ROOT*`."""

    def __init__(
        self, reader: object, sources: WordnetSources, make: Callable[[SynsetTable[V], int], V]
    ) -> None:
        self.reader, self._sources, self._make = reader, sources, make
        self.index = index = sources.store().current_index()
        self.root = len(index.synset_ids)
        self.language = index.manifest.language
        self.language_codes = Memo(self._language_code, 1000)
        """The code for each `lang` argument. Asking for one that is not loaded is an error."""
        self._fitting: dict[int | str, Counts] = {}
        self.last_counts: Counts = {}
        """The latest that `counts` returned, which need no second check."""

    def __missing__(self, row: int) -> V:
        return self.setdefault(row, self._make(self, row))

    def own(self, synset: object) -> V:
        """Return this table's object for a synset of NLTK's, or of another reader of it."""
        return self[own_synset(self.index, synset)]

    def related(self, node: int, type_: str, inverse: bool) -> list[int]:
        """Return the nodes that a relation leads to, in the source's order."""
        return [end for its, end in self.index.related(node, inverse=inverse) if its == type_]

    def _language_code(self, lang: str | None) -> str:
        code = self.language if lang is None else language_code(lang)
        if code not in self.index.manifest.languages:
            raise WordNetError(not_loaded(self.index.manifest, code))
        return code

    def translation(self, row: int, code: str) -> int | None:
        """Return the number of a synset's translation into a loaded language, if it has one."""
        index = self.index
        language = list(index.manifest.translations).index(code)
        its = range(index.translation_starts[row], index.translation_starts[row + 1])
        return next((at for at in its if index.translation_languages[at] == language), None)

    @cached_property
    def frame_ids(self) -> dict[str, int]:
        """The number of each of WordNet's sentence frames."""
        return {text: number for number, text in self._sources.verb_frames.items()}

    def find_offset(self, pos: str, offset: int | str) -> int:
        """Return the number of the synset that has this `offset()`, or -1."""
        find, stem = self.index.synset_offsets.find, self.index.manifest.id_prefix
        if isinstance(offset, str):
            return find(offset)
        kinds = "as" if pos in ("a", "s") else [pos]
        return max(find(f"{stem}{offset:08d}-{kind}") for kind in kinds)

    @cached_property
    def offsets(self) -> Memo[int, int | str]:
        """The `offset()` of each synset."""
        return Memo(lambda row: offset_of(self.index, row))

    @cached_property
    def codes(self) -> Memo[int, str]:
        """The offset of each synset with its part of speech, as `02084071-n`."""
        index = self.index
        return Memo(lambda row: index.synset_offsets[row].removeprefix(index.manifest.id_prefix))

    def counts(self, ic: Counts | str) -> Counts:
        """Return the counts that an `ic` argument is or names, if they fit this wordnet."""
        key = ic if isinstance(ic, str) else id(ic)
        if (found := self._fitting.get(key)) is None:
            if isinstance(ic, str):
                found = self._sources.named_counts(ic, self.index.manifest)
            else:
                found = self._checked(ic)
            if len(self._fitting) >= 16:
                self._fitting.clear()
            self._fitting[key] = found  # which keeps its id from being used again
        self.last_counts = found
        return found

    def _checked(self, ic: Counts) -> Counts:
        if not isinstance(ic, dict):
            raise WordNetError(
                "Information content is a dictionary from `wordnet_ic.ic`, or a name such as "
                f"'brown', not a {type(ic).__name__}."
            )
        for pos, counts in ic.items():
            # Editions agree on their first offsets, so the last are looked at.
            seen = (offset for offset in reversed(counts) if offset and counts[offset])
            if any(self.find_offset(pos, its) < 0 for its in islice(seen, _OFFSETS_CHECKED)):
                raise WordNetError(
                    f"These counts are of another wordnet than {self.index.manifest.name}. "
                    "Leave `ic` out to use the graph's own, or count a corpus with `wn.ic`."
                )
        return ic
