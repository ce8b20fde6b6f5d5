"""Saving and loading built corpora, which are the user's data, and caching the glosses' own."""

import json
from collections.abc import Iterator
from dataclasses import asdict

import numpy as np
from scipy import sparse

from sensegraph.base import array_cache
from sensegraph.base.array_cache import Arrays, cached_arrays, packed, unpacked
from sensegraph.base.checksums import raise_if_outside
from sensegraph.base.errors import DataError, InputError
from sensegraph.base.files import locked
from sensegraph.base.progress import say
from sensegraph.graph.store import Store
from sensegraph.semantics.distributional.catalog import corpus_file, refuse_if_built
from sensegraph.semantics.distributional.corpus import Corpus
from sensegraph.semantics.distributional.counting import Counts, Document, count_contexts
from sensegraph.semantics.distributional.options import Options

FORMAT_VERSION = 1


def save(corpus: Corpus, *, replace: bool) -> None:
    """Write a corpus to the data folder, under its name."""
    path = corpus_file(corpus.name)
    with locked(path):
        if not replace:
            refuse_if_built(corpus.name)  # another build may have taken the name meanwhile
        array_cache.write_arrays(path, as_arrays(corpus))


def load(name: str) -> Corpus:
    """Return the built corpus of this name."""
    try:
        return from_arrays(name, array_cache.read_arrays(corpus_file(name)))
    except FileNotFoundError as error:
        raise InputError(
            f"There is no corpus {name!r}. Build it with `sensegraph corpus build {name} FILE...`."
        ) from error
    except InputError:
        raise
    except array_cache.UNREADABLE as error:
        raise_if_outside(error, corpus_file(name))
        raise DataError(f"The corpus {name!r} is damaged ({error}). Build it again.") from error


def as_arrays(corpus: Corpus) -> Arrays:
    words, frequencies, contexts, matrix = corpus.counts
    return {
        "about": packed([json.dumps({"format": FORMAT_VERSION, **asdict(corpus.options)})]),
        "words": packed(words),
        "frequencies": frequencies,
        "contexts": packed(contexts),
        "starts": matrix.indptr,
        "columns": matrix.indices,
        "counts": matrix.data.astype(np.min_scalar_type(matrix.data.max(initial=0))),
    }


def from_arrays(name: str, arrays: Arrays) -> Corpus:
    about = json.loads(unpacked(arrays["about"])[0])
    if about.pop("format") > FORMAT_VERSION:
        raise DataError(f"The corpus {name!r} was built by a later sensegraph. Upgrade to open it.")
    words, contexts = unpacked(arrays["words"]), unpacked(arrays["contexts"])
    parts = arrays["counts"].astype(np.int64), arrays["columns"], arrays["starts"]
    matrix = sparse.csr_array(parts, shape=(len(words), len(contexts)))
    return Corpus(name, Counts(words, arrays["frequencies"], contexts, matrix), Options(**about))


def gloss_documents(store: Store) -> Iterator[Document]:
    """Yield a document for each synset. It opens with the lemmas, to give rare words contexts."""
    index = store.index
    columns = index.synset_ids, index.synset_lemmas, index.definitions, index.examples
    for id_, lemmas, definition, examples in zip(*(its.tolist() for its in columns), strict=True):
        yield id_, [f"{', '.join(lemmas)}: {'. '.join([definition, *examples])}"]


def gloss_corpus(store: Store, name: str) -> Corpus:
    """Return the corpus of a wordnet's definitions and examples, counted once and cached."""

    def build() -> Arrays:
        say("Counting the glosses (once for each wordnet)")
        counts = count_contexts(gloss_documents(store), Options())
        return as_arrays(Corpus(name, counts, Options()))

    return from_arrays(name, cached_arrays(store.cache_path("glosses-1.npz"), build))
