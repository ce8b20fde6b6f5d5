"""A lexicon's own definitions and examples, as a corpus."""

from collections.abc import Iterator

from sensegraph.base.array_cache import Arrays, cached_arrays
from sensegraph.base.progress import say
from sensegraph.graph.store import Store, cypher_file
from sensegraph.semantics.distributional import storage
from sensegraph.semantics.distributional.corpus import Corpus
from sensegraph.semantics.distributional.counting import Document, count_contexts
from sensegraph.semantics.distributional.options import Options


def gloss_documents(store: Store) -> Iterator[Document]:
    """One for each synset. Its lemmas open the definition, so that rare words have contexts too."""
    found = store.columns(cypher_file("corpus/glosses"))
    for id_, lemmas, definition, examples in zip(*found.values(), strict=True):
        yield id_, [f"{', '.join(lemmas)}: {'. '.join([definition, *examples])}"]


def gloss_corpus(store: Store, name: str) -> Corpus:
    def build() -> Arrays:
        say("Counting the glosses (once for each wordnet)")
        counts = count_contexts(gloss_documents(store), Options())
        return storage.as_arrays(Corpus(name, counts, Options()))

    return storage.from_arrays(name, cached_arrays(store.cache_path("glosses-1.npz"), build))
