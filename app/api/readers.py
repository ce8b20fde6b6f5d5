"""Making the reader that stands in for NLTK's, for a lexicon or for the default graph."""

from __future__ import annotations

from collections.abc import Callable
from functools import cache, partial

from sensegraph.api.stores import open_store
from sensegraph.base.lazy import lazy_imports
from sensegraph.graph.schema import Manifest
from sensegraph.graph.store import Store
from sensegraph.loaders.wordnets.sentence_frames import VERB_FRAMES
from sensegraph.semantics.objects.reader import WordnetReader
from sensegraph.semantics.objects.table import Counts, WordnetSources

with lazy_imports(globals()):
    from sensegraph.loaders.wordnets import corpus_counts


def reader(store: Callable[[], Store], *recipe: object) -> WordnetReader:
    """Return a reader of a store. `recipe` is a function and its arguments, for a pickle."""
    return WordnetReader(WordnetSources(store, VERB_FRAMES, _named_counts, recipe))


@cache
def default_reader() -> WordnetReader:
    """Return the reader of what `sensegraph.open()` opens. It opens at its first question."""
    return reader(partial(open_store, None, None), default_reader)


def _named_counts(name: str, manifest: Manifest) -> Counts:
    corpus_counts.require_fit(name, manifest)
    return corpus_counts.read_counts(name)
