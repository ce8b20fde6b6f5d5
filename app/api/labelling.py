"""The API for verb frames and semantic roles."""

from collections.abc import Iterable, Iterator
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from sensegraph.api.core import Core
from sensegraph.base.errors import NotLoadedError
from sensegraph.base.extras import require
from sensegraph.semantics.roles.frames import VerbClass, VerbFrames, VerbRoleset, verb_frames
from sensegraph.semantics.roles.results import (
    COLUMNS,
    Argument,
    LabelledSentence,
    Predicate,
    RoleScore,
)

if TYPE_CHECKING:
    from sensegraph.semantics.roles.labeller import Labeller

__all__ = [
    "COLUMNS",
    "Argument",
    "LabelledSentence",
    "Labelling",
    "Predicate",
    "RoleScore",
    "VerbClass",
    "VerbFrames",
    "VerbRoleset",
]


class Labelling(Core):
    @property
    def has_frames(self) -> bool:
        """Whether PropBank and VerbNet were loaded with this wordnet."""
        return "Roleset" in self.manifest.nodes

    def frames(self, term: str) -> list[VerbFrames]:
        """The PropBank rolesets and VerbNet classes of each verb sense of a term."""
        if not self.has_frames:
            raise NotLoadedError(
                "This graph has no verb frames. Load it again with `sensegraph load --frames`."
            )
        return [verb_frames(self._store, synset) for synset in self.term(term, pos="v").synsets]

    def roles(
        self,
        text: str | Iterable[str] | Path,
        *,
        tokenized: bool = False,
        train: str | Path | None = None,
    ) -> list[LabelledSentence]:
        """Each verb's roleset and arguments. The first call trains the labeller.

        Args:
            text: Running text, a list of sentences, or the `Path` of a file of either.
                A bracketed Penn tree may stand for any sentence.
            tokenized: Each line is a sentence, and spaces divide its tokens.
            train: A Universal Propositions file to learn from, in place of the PropBank sample.
        """
        return list(self.stream_roles(text, tokenized=tokenized, train=train))

    def stream_roles(
        self,
        text: str | Iterable[str] | Path,
        *,
        tokenized: bool = False,
        train: str | Path | None = None,
    ) -> Iterator[LabelledSentence]:
        """Like `roles`, but each sentence is labelled only when it is asked for."""
        from sensegraph.loaders.annotated.role_corpora import role_corpus
        from sensegraph.loaders.user_files.sentence_files import read_sentences

        given = read_sentences(text, tokenized)
        return self._labeller.label(given, role_corpus(train))

    def evaluate_roles(
        self, test: str | Path | None = None, *, train: str | Path | None = None
    ) -> list[RoleScore]:
        """Score on a Universal Propositions file, or else on a held-out fifth of `train`."""
        from sensegraph.loaders.annotated.role_corpora import role_corpus
        from sensegraph.semantics.roles.evaluation import evaluate

        tested = None if test is None else role_corpus(test)
        return evaluate(self._labeller.resources, role_corpus(train), tested)

    @cached_property
    def _labeller(self) -> "Labeller":
        require("roles", "spacy", "sklearn")
        from sensegraph.loaders.corpora import spacy_model
        from sensegraph.semantics.roles.labeller import Labeller
        from sensegraph.semantics.roles.training import Resources

        return Labeller(Resources(self._store, self._terms.irregular, spacy_model()))
