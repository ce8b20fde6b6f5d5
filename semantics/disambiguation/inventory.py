"""The senses that words can have, read from the store once and kept as arrays."""

import re
from collections.abc import Iterable
from functools import cached_property, lru_cache

import numpy as np
from numpy.typing import NDArray

from sensegraph.base.array_cache import Arrays, cached_arrays, packed, unpacked
from sensegraph.base.progress import say
from sensegraph.graph.schema import IS_A, PARTS_OF_SPEECH, word_class
from sensegraph.graph.store import Store, cypher_file
from sensegraph.graph.text import STOP_WORDS, word_id
from sensegraph.semantics.lookup.morphology import Irregular, Written, base_forms, inflecting

Senses = tuple[int, ...]
"""Positions in the inventory's lists of senses."""

WORD = re.compile(r"[^\W_]+")

_BETWEEN = "\x1f"
_ABOVE, _BESIDE, _BELOW = range(3)


class SenseInventory:
    """Senses and synsets are numbered, and each list here is indexed by one or the other."""

    def __init__(self, store: Store, irregular: Irregular) -> None:
        self.name = store.manifest.name
        self.cache_path = store.cache_path
        self.irregular = irregular
        arrays = cached_arrays(store.cache_path("inventory-2.npz"), lambda: _read(store))
        self.keys = unpacked(arrays["keys"])
        self.lemmas = unpacked(arrays["lemmas"])
        self.numbers: NDArray[np.int32] = arrays["numbers"]
        self.counts: NDArray[np.int32] = arrays["counts"]
        self.synsets: NDArray[np.int32] = arrays["synsets"]
        """Of each sense."""
        self._individual: NDArray[np.bool_] = arrays["individual"]
        self.ids = unpacked(arrays["ids"])
        self.definitions = unpacked(arrays["definitions"])
        self._examples = unpacked(arrays["examples"])
        self._members = unpacked(arrays["members"])
        self.links: NDArray[np.int32] = arrays["links"]
        """Rows of sources, kinds and targets, sorted. Every relation is there in both ways."""
        self._first_links = np.searchsorted(self.links[0], np.arange(len(self.ids) + 1))
        self._entries = {entry: at for at, entry in enumerate(unpacked(arrays["entries"]))}
        self._first_senses: list[int] = arrays["first_senses"].tolist()
        self.stem = lru_cache(200_000)(self._stem)

    def senses(self, lemma: str, pos: str) -> Senses:
        """In the wordnet's order. None if it has no such entry."""
        at = self._entries.get(pos + lemma)
        return () if at is None else tuple(range(*self._first_senses[at : at + 2]))

    def frequency(self, lemma: str, pos: str) -> int:
        return sum(int(self.counts[sense]) for sense in self.senses(lemma, pos))

    def bases(self, form: str, pos: str) -> list[str]:
        """The entries that a form could be, the most frequent first."""
        found = self._listed(form, pos)
        if any(
            not self.lemmas[s].islower() for b in found if b != form for s in self.senses(b, pos)
        ):
            inflected = self._inflected(form)
            found = [base for base in found if base == form or (base, pos) in inflected]
        return sorted(found, key=lambda base: -self.frequency(base, pos)) if found[1:] else found

    def _listed(self, form: str, pos: str) -> list[str]:
        return [b for b in base_forms(form, pos, self.irregular) if pos + b in self._entries]

    def _inflected(self, form: str) -> set[tuple[str, str]]:
        """The entries that a form is an inflection of, going by how their lemmas are written."""
        listed = [(base, pos) for pos in PARTS_OF_SPEECH for base in self._listed(form, pos)]
        bases = [(base, pos) for base, pos in listed if base != form]
        written = [
            [
                Written(pos, self.lemmas[s], self._individual[s], self.counts[s] > 0)
                for s in self.senses(base, pos)
            ]
            for base, pos in bases
        ]
        kept = inflecting(form, written, is_word=len(bases) < len(listed))
        return {entry for entry, senses in zip(bases, kept, strict=True) if any(senses)}

    def _stem(self, word: str) -> str:
        """A word's likeliest base form, whatever its part of speech. Empty for a stop word."""
        form = word_id(word)
        if form in STOP_WORDS or len(form) < 2 or not any(map(str.isalpha, form)):
            return ""
        found = [(base, pos) for pos in PARTS_OF_SPEECH for base in self.bases(form, pos)[:1]]
        if len(found) < 2:
            return found[0][0] if found else form
        return max(found, key=lambda entry: self.frequency(*entry))[0]

    def stems(self, text: str) -> list[str]:
        return [stem for word in WORD.findall(text) if (stem := self.stem(word))]

    def examples(self, synset: int) -> list[str]:
        return self._examples[synset].split(_BETWEEN) if self._examples[synset] else []

    def members(self, synset: int) -> list[str]:
        """Its lemmas, as they are written."""
        return self._members[synset].split(_BETWEEN)

    def neighbours(self, synset: int) -> list[int]:
        """The synsets one relation away: hypernyms first, and hyponyms last."""
        start, end = self._first_links[synset : synset + 2]
        return list(dict.fromkeys(self.links[2, start:end].tolist()))

    def entries(self) -> Iterable[tuple[str, str]]:
        """Each lemma, with a part of speech that it has."""
        return ((entry[1:], entry[0]) for entry in self._entries)

    @cached_property
    def by_key(self) -> dict[str, int]:
        return {key: sense for sense, key in enumerate(self.keys)}


def _read(store: Store) -> Arrays:
    say(f"Indexing the senses of {store.manifest.name}")
    synsets = sorted(store.run(cypher_file("disambiguation/synsets")), key=lambda row: row["id"])
    place = {row["id"]: at for at, row in enumerate(synsets)}
    found = store.columns(cypher_file("disambiguation/senses"))
    owners = [place[id_] for id_ in found["synset"]]
    entries = [
        word_class(synsets[owner]["pos"]) + word
        for owner, word in zip(owners, found["word"], strict=True)
    ]
    lemmas = [lemma.replace("_", " ") for lemma in found["lemma"]]
    rows = sorted(
        zip(entries, found["number"], found["key"], lemmas, found["count"], owners, strict=True)
    )
    firsts = [at for at, row in enumerate(rows) if not at or row[0] != rows[at - 1][0]]

    links, individuals = set(), set()
    by_key = dict(zip(found["key"], owners, strict=True))
    for query, synset in ("synset_links", place), ("sense_links", by_key):
        ends = store.columns(cypher_file(f"disambiguation/{query}"))
        for source, type_, target in zip(ends["source"], ends["type"], ends["target"], strict=True):
            forth, back = (_ABOVE, _BELOW) if type_ in IS_A else (_BESIDE, _BESIDE)
            if (a := synset[source]) != (b := synset[target]):
                links |= {(a, forth, b), (b, back, a)}
            if type_ == "INSTANCE_HYPERNYM":
                individuals.add(a)
    return {
        "entries": packed([rows[at][0] for at in firsts]),
        "first_senses": np.array([*firsts, len(rows)], np.int32),
        "numbers": np.array([row[1] for row in rows], np.int32),
        "keys": packed([row[2] for row in rows]),
        "lemmas": packed([row[3] for row in rows]),
        "counts": np.array([row[4] for row in rows], np.int32),
        "synsets": np.array([row[5] for row in rows], np.int32),
        "individual": np.array([row[5] in individuals for row in rows], bool),
        "ids": packed(list(place)),
        "definitions": packed([row["definition"] for row in synsets]),
        "examples": packed([_BETWEEN.join(row["examples"]) for row in synsets]),
        "members": packed([_BETWEEN.join(row["lemmas"]).replace("_", " ") for row in synsets]),
        "links": np.array(sorted(links), np.int32).reshape(-1, 3).T.copy(),
    }
