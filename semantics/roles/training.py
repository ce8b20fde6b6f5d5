"""Training a model on first use, and keeping it."""

import hashlib
from collections.abc import Sequence
from dataclasses import replace
from importlib.metadata import version
from pathlib import Path
from typing import NamedTuple

from sensegraph.base.array_cache import Arrays, cached_arrays
from sensegraph.base.checksums import checksum
from sensegraph.base.errors import DataError
from sensegraph.base.progress import meter, say
from sensegraph.graph.propositions import AnnotatedSentence, RoleCorpus
from sensegraph.graph.store import Store
from sensegraph.semantics.lookup.morphology import Irregular
from sensegraph.semantics.roles.head_rules import from_tree
from sensegraph.semantics.roles.inventory import RolesetInventory
from sensegraph.semantics.roles.knowledge import WordKnowledge
from sensegraph.semantics.roles.model import RoleModel, TrainingSentence
from sensegraph.semantics.roles.sentence_parsing import parses
from sensegraph.semantics.roles.syntax import Parse


class Resources(NamedTuple):
    store: Store
    irregular: Irregular
    parser: Path
    """The folder of spaCy's model."""

    def knowledge(self, sentences: Sequence[Parse]) -> WordKnowledge:
        return WordKnowledge.about(sentences, self.store, self.irregular)


def model_path(resources: Resources, corpus: RoleCorpus) -> Path:
    """Return the cache file for a model of this wordnet, parser and corpus."""
    digest = hashlib.sha256(f"{version('spacy')} {corpus.readers_version}".encode())
    parser = sorted(file for file in resources.parser.rglob("*") if file.is_file())
    for file in [*parser, *corpus.files]:
        try:
            digest.update(checksum(file).encode())
        except OSError as error:
            raise DataError(f"Cannot read {file}: {error.strerror}. Check that file.") from error
    return resources.store.base_cache_path(f"roles-{digest.hexdigest()[:16]}.npz")


def trained(path: Path, resources: Resources, corpus: RoleCorpus) -> RoleModel:
    def build() -> Arrays:
        passages = corpus.passages()
        say(f"Training the role labeller on {corpus.title}. This is done once.")
        inventory = RolesetInventory.of(corpus.rolesets(), passages)
        course = lessons(resources.parser, passages)
        knowledge = resources.knowledge([lesson.parse for lesson in course])
        return RoleModel.train(course, inventory, knowledge).arrays()

    return RoleModel.read(cached_arrays(path, build))


def lessons(parser: Path, passages: Sequence[AnnotatedSentence]) -> list[TrainingSentence]:
    """Return each passage as spaCy parses it, mistakes and all, and again as its tree has it."""
    found = []
    guesses = parses(parser, [replace(passage, tree=None) for passage in passages])
    with meter("Parsing the training sentences", len(passages)) as advance:
        for passage, guess in zip(passages, guesses, strict=True):
            found.append(
                TrainingSentence(guess, passage.propositions, by_head=passage.tree is None)
            )
            if passage.tree:
                parse = from_tree(passage, passage.tree, guess)
                found.append(TrainingSentence(parse, passage.propositions, by_head=False))
            advance(1)
    return found
