"""What every part of the `Lexicon` stands on."""

from typing import Self

from sensegraph.graph.schema import Manifest, read_pos
from sensegraph.graph.store import Store
from sensegraph.semantics.senses import Sense, senses
from sensegraph.semantics.terms import Term, Terms


class Core:
    def __init__(self, store: Store) -> None:
        self._store = store
        self._terms = Terms(store)

    @property
    def manifest(self) -> Manifest:
        """Which wordnet this is, and how much it holds."""
        return self._store.manifest

    @property
    def location(self) -> str:
        """Which store holds it."""
        return self._store.description

    def term(self, text: str, *, pos: str | None = None) -> Term:
        """How `text` is read. Raises `UnknownTermError`, with near matches, if it names nothing."""
        return self._terms.require([text], read_pos(pos))[0]

    def senses(self, term: str, *, pos: str | None = None) -> list[Sense]:
        """The senses of a term by part of speech, the most frequent first."""
        return senses(self._store, self.term(term, pos=pos))

    def close(self) -> None:
        self._store.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def __repr__(self) -> str:
        return f"<Lexicon: {self.manifest.name} in {self.location}>"
