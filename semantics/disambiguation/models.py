"""The models that the methods use. Each is fetched, built or read when it is first needed."""

from collections.abc import Callable
from functools import cached_property, partial
from pathlib import Path
from typing import NamedTuple

from sensegraph.base.code_version import code_version
from sensegraph.base.errors import DataError
from sensegraph.base.extras import require
from sensegraph.base.row_cache import rows_file
from sensegraph.semantics import parsing
from sensegraph.semantics.disambiguation import signals
from sensegraph.semantics.disambiguation.classifiers import CLASSIFIERS
from sensegraph.semantics.disambiguation.frequency import first_sense
from sensegraph.semantics.disambiguation.inventory import SenseInventory
from sensegraph.semantics.disambiguation.lesk import GlossWords, Lesk
from sensegraph.semantics.disambiguation.pagerank import PageRank
from sensegraph.semantics.disambiguation.questions import Judge
from sensegraph.semantics.disambiguation.ranker import rank
from sensegraph.semantics.disambiguation.sense_vectors import Embeddings, SenseProfiles
from sensegraph.semantics.disambiguation.supervised import WordExperts
from sensegraph.semantics.disambiguation.tagged_corpus import TaggedCorpus, TaggedTexts
from sensegraph.semantics.disambiguation.targets import TargetFinder
from sensegraph.semantics.encoder.model import Encoder, encoder_version

_LEAST_COVERAGE = 0.5


class Downloads(NamedTuple):
    """Functions that return each outside resource, and fetch it if it is missing."""

    spacy_model: Callable[[], Path]
    encoder_folder: Callable[[], Path]
    semcor: Callable[[], TaggedTexts]


class Models:
    """The disambiguation models of one wordnet."""

    def __init__(self, inventory: SenseInventory, downloads: Downloads) -> None:
        self.inventory = inventory
        self.first: Judge = first_sense
        self.downloads = downloads

    @cached_property
    def pipeline(self) -> parsing.Pipeline:
        require("wsd", "spacy")
        return parsing.pipeline(self.downloads.spacy_model())

    @cached_property
    def targets(self) -> TargetFinder:
        return TargetFinder(self.inventory, lambda: self.pipeline)

    @cached_property
    def glosses(self) -> GlossWords:
        return GlossWords(self.inventory)

    @cached_property
    def lesk(self) -> Lesk:
        return Lesk(self.inventory, self.glosses, extended=False)

    @cached_property
    def extended_lesk(self) -> Lesk:
        return Lesk(self.inventory, self.glosses, extended=True)

    @cached_property
    def pagerank(self) -> PageRank:
        return PageRank(self.inventory, self.glosses)

    @cached_property
    def corpus(self) -> TaggedCorpus:
        return TaggedCorpus(self.downloads.semcor(), self.inventory)

    @cached_property
    def _experts(self) -> WordExperts:
        return WordExperts(self.inventory, self.corpus)

    @property
    def experts(self) -> WordExperts:
        """Return the classifiers trained on SemCor, unless the wordnet lacks most of its senses."""
        if self.corpus.coverage < _LEAST_COVERAGE:
            raise DataError(
                f"This method learns from SemCor, and {self.inventory.name} has only "
                f"{self.corpus.coverage:.0%} of SemCor's sense keys. Use best, graph or lesk, or "
                "train it on examples of your own."
            )
        return self._experts

    def supervised(self, name: str) -> Judge:
        """Return the method `bayes` or `decision-list`."""
        return partial(self.experts.judge, CLASSIFIERS[name])

    @cached_property
    def encoder(self) -> Encoder:
        return Encoder(self.downloads.encoder_folder())

    @cached_property
    def profiles(self) -> SenseProfiles:
        try:
            encoder = self.encoder
        except DataError as error:
            raise DataError(
                f"{error}\nOr use the method blend (--method blend), which needs no encoder."
            ) from error
        made_from = (
            encoder_version(self.downloads.encoder_folder()),
            code_version(Embeddings.__module__),
        )
        embeddings = Embeddings(encoder, rows_file("minilm-vectors", *made_from))
        return SenseProfiles(self.inventory, self.corpus, embeddings)

    def sources(self, name: str) -> list[signals.SignalSource]:
        """Return the functions that compute the signals of `blend` or `best`."""
        encoded: list[signals.SignalSource] = []
        if name == "best":  # first, so that nothing is built before a missing encoder is reported
            profiles = self.profiles
            encoded.append(partial(signals.likeness, self.encoder, profiles))
        return [
            partial(signals.frequency, self.corpus),
            partial(signals.collocations, self._experts),
            partial(signals.links, self.pagerank, self.extended_lesk),
            *encoded,
        ]

    def ranker(self, name: str) -> Judge:
        """Return the method `blend` or `best`."""
        return partial(rank, name, self.sources(name))
