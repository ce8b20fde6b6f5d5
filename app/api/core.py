"""What every part of the `Lexicon` stands on."""

from collections.abc import Iterable
from functools import lru_cache, partial
from typing import Any, Self, cast

from sensegraph.base.errors import SensegraphError, StoreError
from sensegraph.graph.schema import Manifest, read_pos
from sensegraph.graph.store import Store, UnavailableStore
from sensegraph.semantics.lookup.senses import Sense, Translation, senses, translations
from sensegraph.semantics.lookup.terms import Term, Terms
from sensegraph.semantics.lookup.words import loaded_languages

_RECENT_TERMS = 20_000
"""Whose senses are kept, for callers who look up each word of a text."""


class Core:
    def __init__(self, store: Store) -> None:
        self._store = store
        self._terms = Terms(store)
        self._senses = lru_cache(_RECENT_TERMS * store.is_snapshot)(partial(senses, store))
        self._is_shared = False
        """Whether every unpickled copy in this process is this object, which so stays open."""
        self._views: dict[tuple[str, ...], Self] = {}
        """This lexicon in each choice of languages. They all share this table."""

    @property
    def manifest(self) -> Manifest:
        """Which wordnet this is, and how much it holds."""
        return self._store.manifest

    @property
    def location(self) -> str:
        """Which store holds it."""
        return self._store.description

    def is_current(self) -> bool:
        """Whether the store still holds the wordnet that was opened. If not, open it again."""
        return self._store.is_current()

    @property
    def languages(self) -> tuple[str, ...]:
        """Those that words are read in, in order. `manifest.languages` has all that are loaded."""
        return self._terms.languages or (self.manifest.language,)

    def in_language(self, lang: str | Iterable[str] | None) -> Self:
        """This lexicon, reading each word in the first of these languages that has it.

        The two share one store, so closing either closes both.
        """
        codes = loaded_languages(self.manifest, lang)
        if codes == (self.manifest.language,):
            codes = ()
        self._views.setdefault(self._terms.languages, self)
        if codes not in self._views:
            view = type(self)(self._store)
            view._terms, view._views = Terms(self._store, codes), self._views
            view._is_shared = self._is_shared
            self._views.setdefault(codes, view)
        return self._views[codes]

    def translations(
        self, term: str, lang: str | Iterable[str] | None = None, *, pos: str | None = None
    ) -> list[Translation]:
        """A term's synsets in these languages, or in all that were loaded onto the wordnet."""
        codes = loaded_languages(self.manifest, lang) or self.manifest.languages
        return translations(self._store, self.term(term, pos=pos).synsets, codes)

    def term(self, text: str, *, pos: str | None = None) -> Term:
        """How `text` is read. Raises `UnknownTermError`, with near matches, if it names nothing."""
        return self._terms.require([text], read_pos(pos))[0]

    def senses(self, term: str, *, pos: str | None = None) -> list[Sense]:
        """The senses of a term by part of speech and word, starting with its commonest sense."""
        return list(self._senses(self.term(term, pos=pos)))

    def close(self) -> None:
        if not self._is_shared:
            self._release()

    def _release(self) -> None:
        others = [view for view in self._views.values() if view is not self]
        self._views.clear()
        for view in others:
            view._release()
        self._store.close()

    def __reduce__(self) -> tuple[object, ...]:
        """Pickle where the lexicon is and which languages it reads, but no data or password."""
        store = self._store
        place = store.recipe, store.manifest, store.description
        return _unpickled, (type(self), *place, self._terms.languages)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def __repr__(self) -> str:
        return f"<Lexicon: {self.manifest.name} in {self.location}>"


def _unpickled(
    kind: type[Core],
    recipe: tuple[Any, ...],
    manifest: Manifest,
    description: str,
    languages: tuple[str, ...],
) -> Core:
    """Return this process's lexicon for a pickle. If it cannot be opened, its first use says why.

    An error raised here would end a pool's worker between tasks, and the pool would wait for ever.
    """
    try:
        lexicon = _shared(cast(Any, kind), recipe, manifest.fingerprint)
    except SensegraphError as error:
        lexicon = kind(UnavailableStore(recipe, manifest, description, error))
    return lexicon.in_language(languages or None)


@lru_cache(8)
def _shared(kind: type[Core], recipe: tuple[Any, ...], fingerprint: str) -> Core:
    """Open a store once in a process, since a pool sends the lexicon again with every task."""
    store: Store = recipe[0](*recipe[1:])
    if store.manifest.fingerprint != fingerprint:
        store.close()
        raise StoreError(f"Another wordnet was loaded into {store.description}. Open it again.")
    lexicon = kind(store)
    lexicon._is_shared = True
    return lexicon
