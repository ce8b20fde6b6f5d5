"""The columns of the index, and the walks over them that more than one caller needs."""

from collections.abc import Callable, Container, Iterator
from operator import itemgetter
from typing import TYPE_CHECKING, Any, Generic, TypeVar

from sensegraph.base.lazy import lazy_imports
from sensegraph.graph.index.columns import KeyTexts, Parts, Rows, TextRows, Texts
from sensegraph.graph.index.file import IndexFile
from sensegraph.graph.schema import Manifest

with lazy_imports(globals()):
    import numpy as np

if TYPE_CHECKING:
    from numpy.typing import NDArray

T = TypeVar("T")

STEP_BITS = 6
"""An entry of `ancestors` is the ancestor's number shifted by this, plus 1 + the edges up to it."""


class _Column(Generic[T]):
    """An attribute that is read from the file on first use, and is then a plain attribute."""

    def __init__(self, kind: Callable[[Parts], T], stored_with: str = "") -> None:
        self._kind, self._stored_with = kind, stored_with

    def __set_name__(self, owner: type, name: str) -> None:
        self._name = name

    def __get__(self, index: "WordnetIndex | None", owner: type) -> T:
        if index is None:
            raise AttributeError(f"{self._name} is a column of an open index.")
        column = self._kind(index.file.column(self._stored_with or self._name))
        setattr(index, self._name, column)
        return column


_numbers: Callable[[Parts], memoryview] = itemgetter("values")
_floats: "Callable[[Any], memoryview[float]]" = itemgetter("values")
_types: Callable[[Parts], memoryview] = itemgetter("types")


class WordnetIndex:
    """A wordnet's words, senses, synsets and relations, each numbered from 0.

    A text that the source lacks is empty. The numbers depend only on the wordnet, not on its store.
    """

    # Synsets are numbered in order of id.
    synset_ids = _Column(KeyTexts)
    synset_offsets = _Column(KeyTexts)
    synset_pos = _Column(_numbers)
    """The code point of `n`, `v`, `a`, `s` or `r`."""
    synset_lemmas = _Column(TextRows)
    synset_senses = _Column(Rows)
    """In the order of the synset's lemmas."""
    definitions = _Column(Texts)
    examples = _Column(TextRows)
    lexfiles = _Column(Texts)
    ilis = _Column(Texts)
    additions = _Column(Texts)
    """Only a wordnet that the user has added to has this column: see `added_by`."""

    # The is-a taxonomy, instances included. The first three have a last row for `*ROOT*`.
    depths = _Column(_numbers)
    """0 outside a taxonomy."""
    ic = _Column(_floats)
    """The information content, or NaN."""
    ancestors = _Column(Rows)
    """The synset itself and all above it, in order of number. See `STEP_BITS`."""
    hypernyms = _Column(Rows)
    """Distinct and in order of number, as are the `hyponyms`."""
    hyponyms = _Column(Rows)
    below = _Column(_numbers)
    """How many other synsets have it as an ancestor."""

    # The words of the wordnet's own language are numbered in order of id.
    words = _Column(KeyTexts)
    word_starts = _Column(_numbers)
    """The senses of word `w` are `range(word_starts[w], word_starts[w + 1])`."""
    word_frequencies = _Column(_numbers)
    """The word's tag counts, plus one for each of its senses."""
    inflections = _Column(KeyTexts)
    """Irregular forms with their part of speech, as `geese#n`."""
    inflection_bases = _Column(TextRows)

    # Senses are numbered by word, part of speech (n, v, a, r), sense number and synset.
    sense_keys = _Column(KeyTexts)
    sense_lemmas = _Column(Texts)
    sense_words = _Column(_numbers)
    sense_synsets = _Column(_numbers)
    sense_numbers = _Column(_numbers)
    sense_counts = _Column(_numbers)
    sense_frames = _Column(TextRows)

    # Relations join nodes: a node is a synset's number, or the number of synsets plus a sense's.
    node_synsets = _Column(_numbers)
    relation_types = _Column(KeyTexts)
    outgoing = _Column(Rows)
    """The nodes at the other end, in the source's order unless the index was read from Neo4j."""
    incoming = _Column(Rows)
    outgoing_types = _Column(_types, "outgoing")
    """The row in `relation_types` for each of `outgoing.values`."""
    incoming_types = _Column(_types, "incoming")

    # A language is numbered by its place in `Manifest.translations`.
    foreign_words = _Column(KeyTexts)
    """As `chien@fra`, numbered by language and then id."""
    language_starts = _Column(_numbers)
    """The first of the `foreign_words` of each language, and then their number."""
    foreign_frequencies = _Column(_numbers)
    foreign_translations = _Column(Rows)
    """The translations that each foreign word is in."""
    translation_starts = _Column(_numbers)
    """A translation is one synset in one language. This is the first of each synset."""
    translation_synsets = _Column(_numbers)
    translation_languages = _Column(_numbers)
    translation_counts = _Column(_numbers)
    """The tag count of the synset."""
    translation_lemmas = _Column(TextRows)
    translation_definitions = _Column(Texts)
    translation_examples = _Column(TextRows)

    def __init__(self, manifest: Manifest, file: IndexFile) -> None:
        self.manifest, self.file = manifest, file

    def added_by(self, synset: int) -> str:
        """Return the name of the user's addition that made a synset, or "" if none did."""
        return self.additions[synset] if self.manifest.base else ""

    def related(self, node: int, *, inverse: bool = False) -> Iterator[tuple[str, int]]:
        """Yield the type and other end of each relation that leaves a node, or else enters it."""
        ends = self.incoming if inverse else self.outgoing
        types = self.incoming_types if inverse else self.outgoing_types
        for at in range(ends.starts[node], ends.starts[node + 1]):
            yield self.relation_types[types[at]], ends.values[at]

    def related_synsets(
        self, synset: int, types: Container[str], *, inverse: bool = False
    ) -> list[tuple[int, str]]:
        """Return the synsets that these relations lead to, in order, each with the type."""
        size, related = len(self.synset_ids), self.related(synset, inverse=inverse)
        return sorted((node, type_) for type_, node in related if type_ in types and node < size)

    def is_instance(self, synset: int) -> bool:
        """Return whether a synset is an individual, such as a person or a place."""
        return any(type_ == "INSTANCE_HYPERNYM" for type_, _ in self.related(synset))

    def steps_up(self, synset: int) -> dict[int, int]:
        """Return the fewest edges to each ancestor of a synset, with itself but not `*ROOT*`."""
        root, mask = len(self.synset_ids), (1 << STEP_BITS) - 1
        steps = {entry >> STEP_BITS: (entry & mask) - 1 for entry in self.ancestors[synset]}
        steps.pop(root, None)
        return steps

    def links(self, *types: str) -> "tuple[NDArray[Any], NDArray[Any], NDArray[Any]]":
        """Return the source nodes, type numbers and target nodes of these relations, or of all."""
        targets, kinds = np.asarray(self.outgoing.values), np.asarray(self.outgoing_types)
        sources = np.arange(len(self.outgoing), dtype=np.uint32)
        sources = sources.repeat(np.diff(np.asarray(self.outgoing.starts)))
        kept = np.isin(kinds, [*map(self.relation_types.find, types)]) if types else slice(None)
        return sources[kept], kinds[kept], targets[kept]
