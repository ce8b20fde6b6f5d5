"""What a synset is called in the other languages of a graph."""

from collections.abc import Sequence
from dataclasses import dataclass

from sensegraph.graph.languages import language_name
from sensegraph.graph.store import Store, cypher_file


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
