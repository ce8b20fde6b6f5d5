"""The encoder's vectors for each sense: of its tagged uses, its gloss and its neighbours."""

import re
from collections.abc import Iterable, Sequence
from itertools import product, starmap
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from sensegraph.base.progress import meter, reporting
from sensegraph.base.row_cache import cached_rows
from sensegraph.graph.schema import PARTS_OF_SPEECH
from sensegraph.semantics.disambiguation.inventory import SenseInventory, Senses
from sensegraph.semantics.disambiguation.tagged_corpus import TaggedCorpus
from sensegraph.semantics.encoder.model import DIMENSIONS, Encoder, Vectors, unit
from sensegraph.semantics.lookup.morphology import base_forms

_QUOTES = {"``": '"', "''": '"'}


class Excerpt(NamedTuple):
    """A text to encode, and the positions of the words whose own vectors are wanted."""

    words: tuple[str, ...]
    places: tuple[int, ...] = ()


def embed(encoder: Encoder, sentences: Sequence[Sequence[str]]) -> list[Vectors]:
    """Return `Encoder.in_context`, after making the Treebank's quotation marks ordinary ones."""
    return encoder.in_context([[_QUOTES.get(word, word) for word in words] for words in sentences])


class Embeddings:
    """The vectors of excerpts, cached on disk by their text for every wordnet and process."""

    def __init__(self, encoder: Encoder, path: Path) -> None:
        self._encoder = encoder
        self._path = path

    def of(self, excerpts: Sequence[Excerpt]) -> list[Vectors]:
        """Return for each excerpt the vector at each of its places, then that of the whole."""
        by_length = sorted(excerpts, key=lambda excerpt: len(excerpt.words))
        message = "Encoding examples of new words (done once)"
        rows = cached_rows(self._path, by_length, self._encoded, message)
        numbers = np.frombuffer(b"".join(rows.values()), np.int8).reshape(-1, DIMENSIONS)
        ends = np.cumsum([len(row) // DIMENSIONS for row in rows.values()], dtype=int)
        vectors = dict(zip(rows, np.split(unit(numbers.astype(np.float32)), ends), strict=False))
        return [vectors[excerpt] for excerpt in excerpts]

    def _encoded(self, excerpts: list[Excerpt]) -> list[bytes]:
        """Return the vectors with a byte for each number, which turns them by under a degree."""
        rows = []
        embedded = embed(self._encoder, [excerpt.words for excerpt in excerpts])
        for excerpt, vectors in zip(excerpts, embedded, strict=True):
            kept = vectors[[*excerpt.places, -1]]
            largest = np.maximum(np.abs(kept).max(axis=1, keepdims=True), 1e-12)
            rows.append(np.rint(kept / largest * 127).astype(np.int8).tobytes())
        return rows


USES = 30
"""The most corpus sentences that are encoded for a sense."""
EXAMPLES = 4
NEIGHBOURS = 10

_KEPT = 3000
_WORDS_AT_ONCE = 200
_TOKEN = re.compile(r"\w+(?:-\w+)*|\S")

Use = tuple[Excerpt, int]
"""An excerpt, and which of its places is meant."""


class SenseProfile(NamedTuple):
    """The vectors of all the senses of one word."""

    centres: Vectors
    """Mean vectors, indexed by sense, by kind of text (examples, definition, related words), and
    by whether they are the word's or the whole text's. Zero where a sense has no such text."""
    sizes: NDArray[np.int64]
    """Senses by kinds: how many texts each centre is the mean of."""
    uses: list[Use]
    vectors: Vectors
    """The word's vector in each of `uses`, which are the corpus's and the wordnet's examples."""
    owners: NDArray[np.int64]
    """The position of the sense of each of `uses`."""


class SenseProfiles:
    """Builds each word's profile when the word is first met, and keeps the latest in memory."""

    def __init__(
        self, inventory: SenseInventory, corpus: TaggedCorpus, embeddings: Embeddings
    ) -> None:
        self._inventory = inventory
        self._corpus = corpus
        self._embeddings = embeddings
        self._kept: dict[Senses, SenseProfile] = {}

    def of(self, words: Iterable[Senses]) -> dict[Senses, SenseProfile]:
        """Return the profile of each word, which is given as its senses."""
        if len(self._kept) > _KEPT:
            self._kept = {}
        kept = self._kept
        wanted = list(words)
        new = [senses for senses in wanted if senses not in kept]
        for first in range(0, len(new), _WORDS_AT_ONCE):
            batch = new[first : first + _WORDS_AT_ONCE]
            sources = {sense: self._sources(sense) for senses in batch for sense in senses}
            excerpts = list({e: 0 for kinds in sources.values() for uses in kinds for e, _ in uses})
            vectors = dict(zip(excerpts, self._embeddings.of(excerpts), strict=True))
            for senses in batch:
                kept[senses] = _profile([sources[sense] for sense in senses], vectors)
        return {senses: kept[senses] for senses in wanted}

    def prepare(self) -> None:
        """Encode what every ambiguous word needs, so that no text has to wait for it."""
        entries = product(self._inventory.words.tolist(), PARTS_OF_SPEECH)
        every = starmap(self._inventory.senses, entries)
        words = [senses for senses in every if len(senses) > 1]
        with meter("Encoding the senses of every ambiguous word", len(words), " words") as advance:
            for first in range(0, len(words), _WORDS_AT_ONCE):
                with reporting(lambda *_: None):
                    done = self.of(words[first : first + _WORDS_AT_ONCE])
                advance(len(done))

    def _sources(self, sense: int) -> list[list[Use]]:
        """Return a sense's three kinds of text: examples, definition and related words."""
        inventory = self._inventory
        synset = int(inventory.synsets[sense])
        members = inventory.members(synset)
        lemma = inventory.lemmas[sense]
        own = [self._corpus_use(*use) for use in self._corpus.uses(sense, USES)]
        shown = (self._example(text, lemma) for text in inventory.examples[synset])
        own += [(excerpt, 0) for excerpt in shown if excerpt][:EXAMPLES]

        named = [word for member in members for word in (member, ",")][:-1]
        gloss = Excerpt(
            (*named, ":", inventory.definitions[synset]), tuple(range(0, len(named), 2))
        )
        near = [inventory.members(other)[0] for other in inventory.neighbours(synset)[:NEIGHBOURS]]
        family = Excerpt((members[0], ":", ", ".join([*members[1:4], *near])), (0,))
        return [
            own,
            [(gloss, members.index(lemma) if lemma in members else 0)],
            [(family, 0)],
        ]

    def _corpus_use(self, number: int, place: int) -> Use:
        places = self._corpus.tagged_places(number)
        words = self._corpus.sentence(number).words
        return Excerpt(tuple(words), tuple(places)), places.index(place)

    def _example(self, text: str, lemma: str) -> Excerpt | None:
        """Return an example with the lemma's position, or `None` if it shows only a synonym."""
        words, wanted = _TOKEN.findall(text), _TOKEN.findall(lemma.lower())
        irregular = self._inventory.irregular
        bases = [
            {base for pos in "nva" for base in base_forms(word.lower(), pos, irregular)}
            for word in words
        ]
        for start in range(len(words) - len(wanted) + 1):
            if all(part in bases[start + at] for at, part in enumerate(wanted)):
                end = start + len(wanted)
                return Excerpt((*words[:start], " ".join(words[start:end]), *words[end:]), (start,))
        return None


def _profile(senses: list[list[list[Use]]], vectors: dict[Excerpt, Vectors]) -> SenseProfile:
    centres = np.zeros((len(senses), len(senses[0]), 2, DIMENSIONS), np.float32)
    for at, kinds in enumerate(senses):
        for kind, uses in enumerate(kinds):
            for excerpt, place in uses:
                centres[at, kind, 0] += vectors[excerpt][place]
                centres[at, kind, 1] += vectors[excerpt][-1]
    sizes = np.array([[len(uses) for uses in kinds] for kinds in senses])
    own = [use for kinds in senses for use in kinds[0]]
    words = np.array([vectors[excerpt][place] for excerpt, place in own], np.float32)
    owners = np.repeat(np.arange(len(senses)), sizes[:, 0])
    return SenseProfile(unit(centres), sizes, own, words.reshape(-1, DIMENSIONS), owners)
