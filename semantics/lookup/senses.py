"""The senses of a term as a dictionary lists them, and their words in other languages."""

from collections.abc import Sequence
from dataclasses import dataclass

from sensegraph.graph.languages import language_name
from sensegraph.graph.store import Row, Store, cypher_file
from sensegraph.graph.text import word_id
from sensegraph.semantics.lookup.terms import Term


@dataclass(frozen=True, slots=True)
class Sense:
    """One meaning of one word."""

    synset: str
    pos: str
    lemma: str
    number: int
    """Among the lemma's senses of this part of speech, the most frequent being 1."""
    count: int
    """How often the sense was tagged in a corpus."""
    key: str
    offset: str
    lemmas: list[str]
    definition: str
    examples: list[str]
    frames: list[str]
    """A verb's sentence frames."""


def senses(store: Store, term: Term) -> list[Sense]:
    """For a term that names a synset, the sense of its key or else of its first lemma.

    A synset that has no word gives a sense with an empty lemma and key.
    """
    members: dict[str, list[Row]] = {}
    for row in store.run(cypher_file("terms/senses"), synsets=list(term.synsets)):
        members.setdefault(row["synset"], []).append(row)
    if wordless := [synset for synset in term.synsets if synset not in members]:
        for row in store.run(cypher_file("terms/wordless"), synsets=wordless):
            members[row["synset"]] = [row]
    typed = word_id(term.text)
    read_as = {its.synset: its.word for its in term.readings}

    def preference(row: Row) -> tuple[bool, bool, int]:
        word = row["word"]
        named = typed.startswith((f"{word}.", f"{word}#", f"{word}%"))
        return word != read_as[row["synset"]], not named, [*row["lemmas"], ""].index(row["lemma"])

    chosen = [min(members[synset], key=preference) for synset in term.synsets if synset in members]
    return [Sense(**{name: row[name] for name in Sense.__slots__}) for row in chosen]


@dataclass(frozen=True, slots=True)
class Translation:
    """One synset in one language."""

    synset: str
    language: str
    lemmas: list[str]
    definition: str
    """Empty in most languages, as are the examples."""
    examples: list[str]

    @property
    def language_name(self) -> str:
        return language_name(self.language)

    @property
    def terms(self) -> list[str]:
        """The lemmas, each written so that it is read in this language: `chien@fra`."""
        return [f"{lemma}@{self.language}" for lemma in self.lemmas]


def translations(
    store: Store, synsets: Sequence[str], languages: Sequence[str]
) -> list[Translation]:
    """In the order of `synsets`, then of `languages`."""
    if not store.manifest.translations:
        return []
    rows = store.run(cypher_file("terms/translations"), synsets=list(synsets))
    found = {(row["synset"], row["language"]): Translation(**row) for row in rows}
    return [found[id_, code] for id_ in synsets for code in languages if (id_, code) in found]
