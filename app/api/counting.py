"""The API for corpora of one's own, and for how ambiguous words are."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import chain
from pathlib import Path
from typing import TYPE_CHECKING, Any

from sensegraph.api.measuring import GLOSSES, Measuring
from sensegraph.base.errors import InputError
from sensegraph.graph.schema import read_pos
from sensegraph.semantics.distributional import catalog
from sensegraph.semantics.distributional.options import COMPARISONS, CONTEXTS, WEIGHTINGS, Options

if TYPE_CHECKING:
    from pandas import DataFrame

    from sensegraph.loaders.user_files.corpus_texts import TextSource
    from sensegraph.semantics.distributional.corpus import Corpus

__all__ = ["COMPARISONS", "CONTEXTS", "GLOSSES", "WEIGHTINGS", "Counting", "Options"]


class Counting(Measuring):
    def build_corpus(
        self,
        name: str,
        sources: str | Path | Sequence[TextSource] | None = None,
        *,
        replace: bool = False,
        **options: Any,
    ) -> Corpus:
        """Count texts and keep the result, as the measure and the `ic` source `corpus:NAME`.

        Args:
            sources: Files of text, HTML, Markdown or Word, folders of them, open binary files, and
                the names `glosses` (the default), `brown` and `reuters`.
            replace: Take the place of a corpus that has this name.
            options: `context`, `window`, `weighting` and `comparison`.
        """
        from sensegraph.loaders.user_files.corpus_texts import check_name, read_documents
        from sensegraph.semantics.distributional import storage
        from sensegraph.semantics.distributional.corpus import Corpus
        from sensegraph.semantics.distributional.counting import count_contexts
        from sensegraph.semantics.distributional.storage import gloss_documents

        chosen = Options(**options)
        if name.lower() == GLOSSES:
            raise InputError(f"{GLOSSES!r} names the lexicon's own corpus. Choose another name.")
        if not replace:
            catalog.refuse_if_built(name)
        listed: list[TextSource] = []
        if sources is not None:
            listed += [sources] if isinstance(sources, str | Path) else sources
        check_name(name, listed)
        if sources is None:
            listed = [GLOSSES]
        texts = [source for source in listed if source != GLOSSES]
        documents = chain(
            read_documents(texts) if texts else (),
            gloss_documents(self._store) if GLOSSES in listed else (),
        )
        corpus = Corpus(name, count_contexts(documents, chosen), chosen)
        storage.save(corpus, replace=replace)
        return corpus

    def remove_corpus(self, name: str) -> None:
        catalog.remove(name)

    def likely_hypernyms(
        self, word: str, corpus: Corpus, *, pos: str = "noun", k: int = 10
    ) -> DataFrame:
        """The synsets that a word of the corpus probably belongs under, going by its neighbours.

        The columns are `synset`, `score`, `neighbours` and `definition`.
        """
        from sensegraph.semantics.distributional.with_lexicon import likely_hypernyms

        return likely_hypernyms(corpus, self._store, self._terms, word, read_pos(pos) or "n", k)

    def sense_entropy(self, term: str, *, pos: str | None = None) -> float | None:
        """In bits, over the tag counts of the term's senses; None if it was never tagged."""
        from sensegraph.semantics.ambiguity import sense_entropy

        return sense_entropy(self.senses(term, pos=pos))

    def most_ambiguous(self, k: int = 20, *, pos: str | None = None) -> DataFrame:
        """The words of the highest sense entropy: `word`, `entropy`, `senses` seen, `count`."""
        from sensegraph.semantics.ambiguity import most_ambiguous

        return most_ambiguous(self._store, k, read_pos(pos))
