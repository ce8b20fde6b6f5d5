"""Finding what a measure needs: information content, a corpus, the encoder, the arrays."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterable, Sequence
from functools import cached_property
from typing import TYPE_CHECKING, Any, TypeVar, cast

from sensegraph.api.core import Core
from sensegraph.semantics.distributional import catalog
from sensegraph.semantics.similarity.measures import (
    CORPUS,
    MEASURES,
    Measure,
    chosen_gloss_groups,
    chosen_measures,
)
from sensegraph.semantics.similarity.settings import InformationContent, Settings, WordModel

if TYPE_CHECKING:
    from sensegraph.semantics.distributional.corpus import Corpus
    from sensegraph.semantics.distributional.with_lexicon import CorpusMeasure
    from sensegraph.semantics.similarity.blended.blend import Blend
    from sensegraph.semantics.similarity.blended.evidence import Evidence
    from sensegraph.semantics.similarity.bulk.scorer import Scorer

T = TypeVar("T")

OWN_IC = "tags"
"""The name of the graph's own information content: its tag counts, plus one."""
GLOSSES = "glosses"
"""The corpus that every lexicon has: its own definitions and examples."""


class Measuring(Core):
    def measures(self) -> dict[str, Measure]:
        """`MEASURES`, and one for each corpus that was built."""
        built = [f"{CORPUS}:{name}" for name in self.corpora() if name != GLOSSES]
        return {measure.name: measure for measure in chosen_measures([*MEASURES, *built])}

    def ic_sources(self) -> list[str]:
        """The usual values of `ic` that fit this wordnet, the default first."""
        from sensegraph.loaders.wordnets.corpus_counts import COMMON_NAMES, counts_fit

        published = COMMON_NAMES if counts_fit(self.manifest) else ()
        return [OWN_IC, *published, *(f"{CORPUS}:{name}" for name in self.corpora())]

    def corpora(self) -> list[str]:
        """The names that `corpus` takes."""
        return [GLOSSES, *catalog.names()]

    def corpus(self, name: str = GLOSSES) -> Corpus:
        """A corpus that `build_corpus` has counted, or the lexicon's own glosses."""
        from sensegraph.semantics.distributional import storage

        if name.lower() == GLOSSES:
            return self._once(GLOSSES, None, lambda: storage.gloss_corpus(self._store, GLOSSES))
        return self._once(("corpus", name), catalog.last_build(name), lambda: storage.load(name))

    def _settings(
        self,
        ic: str | None,
        gloss_groups: Iterable[str] | None = None,
        measures: Sequence[Measure] = (),
    ) -> Settings:
        return Settings(
            self._information_content(ic) if ic and ic != OWN_IC else None,
            chosen_gloss_groups(gloss_groups),
            {measure.name: self._word_model(measure) for measure in measures if measure.of_words},
        )

    def _information_content(self, name: str) -> InformationContent:
        kind, _, corpus_name = name.partition(":")
        if kind == CORPUS:
            from sensegraph.semantics.distributional.with_lexicon import information_content

            corpus = self.corpus(corpus_name or GLOSSES)
            return self._once(
                ("ic", name), corpus, lambda: information_content(corpus, self._scorer)
            )

        from sensegraph.loaders.wordnets.corpus_counts import read_information_content

        def read() -> InformationContent:
            return InformationContent(name, read_information_content(name, self.manifest))

        return self._once(("ic", name), None, read)

    def _word_model(self, measure: Measure) -> WordModel:
        return self._corpus_measure(measure) if measure.of_corpus else self._blend(measure)

    def _blend(self, measure: Measure) -> Blend:
        from sensegraph.semantics.similarity.blended.blend import Blend

        return self._once(measure.name, None, lambda: Blend(measure.name, self._evidence))

    def _corpus_measure(self, measure: Measure) -> CorpusMeasure:
        from sensegraph.semantics.distributional.with_lexicon import CorpusMeasure

        corpus = self.corpus(measure.name.partition(":")[2] or GLOSSES)
        return self._once(measure.name, corpus, lambda: CorpusMeasure(corpus, self._scorer))

    def _once(self, key: Hashable, source: object, make: Callable[[], T]) -> T:
        """What `make` gave before, unless it was made from another `source`."""
        if key not in self._made or self._made[key][0] != source:
            self._made[key] = source, make()
        return cast(T, self._made[key][1])

    @cached_property
    def _made(self) -> dict[Hashable, tuple[object, Any]]:
        return {}

    @cached_property
    def _scorer(self) -> Scorer:
        from sensegraph.semantics.similarity.bulk.scorer import Scorer

        return Scorer(self._store, self._terms)

    @cached_property
    def _evidence(self) -> Evidence:
        from sensegraph.loaders.download.hugging_face import encoder_folder
        from sensegraph.semantics.encoder.vector_cache import VectorCache
        from sensegraph.semantics.similarity.blended.evidence import Evidence

        vectors = VectorCache.of_encoder(encoder_folder())
        return Evidence(self._scorer, vectors, self.corpus())
