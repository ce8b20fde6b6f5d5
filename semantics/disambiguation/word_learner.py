"""Learning one word's senses from a corpus, by training, bootstrapping or induction."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import replace
from functools import partial
from typing import Any, cast

import numpy as np

from sensegraph import limits
from sensegraph.base import progress
from sensegraph.base.errors import InputError
from sensegraph.base.extras import require
from sensegraph.base.lazy import lazy_imports
from sensegraph.graph.schema import word_class
from sensegraph.graph.tagged_text import OPEN_CLASSES, Contexts, CorpusEntry
from sensegraph.graph.text import word_id
from sensegraph.semantics.disambiguation import bootstrapping, induction
from sensegraph.semantics.disambiguation.inventory import WORD, SenseInventory
from sensegraph.semantics.disambiguation.learned import (
    Bootstrapping,
    Classifier,
    Corpus,
    Induction,
    Training,
)
from sensegraph.semantics.disambiguation.lexical_sample import (
    Concordance,
    Sample,
    Usage,
    from_passages,
    given_senses,
)
from sensegraph.semantics.disambiguation.models import Models
from sensegraph.semantics.disambiguation.questions import Context, Question
from sensegraph.semantics.disambiguation.results import Cluster, Label
from sensegraph.semantics.disambiguation.word_classifier import (
    WordClassifier,
    counted,
    cross_validated,
)
from sensegraph.semantics.encoder.model import Vectors
from sensegraph.semantics.lookup.given_objects import is_object

with lazy_imports(globals()):
    from sklearn import metrics

ReadCorpus = Callable[[Corpus, str], Contexts]
"""Returns the parts of a corpus in which a word may stand."""
Seeds = Mapping[str, str | Iterable[str]] | Iterable[str] | None

_TYPICAL = 5
_CONTEXTS_FOR_SENSE = 20


def _with_senses(items: list[Usage | CorpusEntry], wanted: set[str]) -> list[Usage | CorpusEntry]:
    """Return the items that the corpus gives one of these senses; all, if none is `wanted`."""
    senses = [item.given if isinstance(item, Usage) else item.sense for item in items]
    given = sorted(set(filter(None, senses)))
    if strays := sorted(wanted.difference(given)):
        raise InputError(
            f"No context has the sense {strays[0]!r}. "
            f"The corpus has {', '.join(given[:20]) or 'no senses'}."
        )
    return [item for item, s in zip(items, senses, strict=True) if not wanted or s in wanted]


def _labelled(items: list[Usage | CorpusEntry]) -> list[Usage | CorpusEntry]:
    """Return `items`, in which a row without a sense is now at fault."""
    usages = [item for item in items if isinstance(item, Usage)]
    if usages and not any(usage.given for usage in usages):
        raise InputError(
            "No example has a sense. Training needs a table with the columns text and sense."
        )
    return [
        item.entry._replace(fault="no sense")
        if isinstance(item, Usage) and item.entry and not item.given
        else item
        for item in items
    ]


class WordLearner:
    """Learns the senses of one word.

    It asks for its models when it needs them, so that it and its results can be pickled.
    """

    def __init__(
        self, models: Callable[[], Models], read: ReadCorpus, word: str, pos: str | None
    ) -> None:
        if not isinstance(word, str) or not WORD.search(word):
            raise InputError(f"{word!r} is not a word. Give one such as 'plant'.")
        self._models = models
        self._read = read
        self._word = word_id(word)
        self._pos = pos and word_class(pos)

    @property
    def _inventory(self) -> SenseInventory:
        return self._models().inventory

    def _read_sample(
        self, corpus: Corpus, only: Iterable[str] = (), *, is_labelled: bool = False
    ) -> Sample:
        """Return the word's uses in `corpus`, and tell what was taken and what was not."""
        passages, entries, summary = self._read(corpus, self._word)
        found: list[Usage | CorpusEntry] = [*from_passages(passages, self._word, self._pos)]
        if entries:
            finder = Concordance(self._inventory, self._models().pipeline, self._word, self._pos)
            found += finder.usages(entries)
        size = len(found)
        found = _with_senses(found, {only} if isinstance(only, str) else set(only))
        sample = Sample(_labelled(found) if is_labelled else found)
        if summary or sample.faults():
            taken = f"Took {progress.counted(len(sample.usages), 'use')} of {self._word!r}"
            if others := size - len(found):
                taken += f", and not the {others:,} without the senses asked for"
            progress.tell(" ".join(filter(None, [summary, f"{taken}.", sample.faults()])))
        return sample

    def _sample(self, corpus: Corpus, only: Iterable[str], *, is_labelled: bool = False) -> Sample:
        sample = self._read_sample(corpus, only, is_labelled=is_labelled)
        if sample.usages:
            return sample
        how = " in that part of speech" if self._pos else ""
        step = sample.faults() or "Use one that does."
        raise InputError(f"The corpus does not hold {self._word!r}{how}. {step}")

    def classifier(self, model: WordClassifier) -> Classifier:
        apply = partial(self._apply, model)
        return Classifier(model.word, model.method, tuple(model.senses), model, apply)

    def _apply(self, model: WordClassifier, corpus: Corpus) -> list[Label]:
        sample = self._read_sample(corpus)
        labels = (model.label(use, use.features(self._inventory)) for use in sample.usages)
        return sample.with_faulty_rows(labels)

    def train(self, corpus: Corpus, method: str, only: Iterable[str]) -> Training:
        usages = self._sample(corpus, only, is_labelled=True).usages
        names = given_senses(usages)
        if len(names) > limits.MOST_SENSES:
            raise InputError(
                f"There are {len(names):,} senses, and at most {limits.MOST_SENSES} are taken. "
                "Check that the sense column is the right one."
            )
        features = [usage.features(self._inventory) for usage in usages]
        senses = [names.index(usage.given or "") for usage in usages]
        groups = [u.left + u.right if u.document == u.id else u.document for u in usages]
        counts = counted(features, senses, len(names))
        sizes = Counter(names[sense] for sense in senses)
        return Training(
            self.classifier(WordClassifier(self._word, self._pos, method, names, counts)),
            dict(sizes.most_common()),
            cross_validated(method, features, senses, groups),
            max(sizes.values()) / len(usages),
        )

    def bootstrap(
        self, corpus: Corpus, seeds: Seeds, threshold: float, only: Iterable[str]
    ) -> Bootstrapping:
        if not 0.5 <= threshold < 1:
            raise InputError(
                f"The threshold is a probability from 0.5 to below 1, not {threshold}."
            )
        sample = self._sample(corpus, only)
        usages = sample.usages
        stems = self._seeds(seeds, self._class(usages))
        names = list(stems)
        features = [usage.features(self._inventory) for usage in usages]
        found = bootstrapping.bootstrap(features, [u.document for u in usages], stems, threshold)
        known = np.flatnonzero(found.labels >= 0)
        counts = counted([features[at] for at in known], found.labels[known].tolist(), len(names))
        model = WordClassifier(self._word, self._pos, "decision-list", names, counts)
        labels = []
        for at, usage in enumerate(usages):
            sense = int(found.labels[at])
            label = model.label(usage, features[at], sense if sense >= 0 else None)
            if found.by_discourse[at]:
                label = replace(label, evidence="one sense per discourse")
            labels.append(label)
        scored = [label.sense == label.given for label in labels if label.given in stems]
        accuracy = sum(scored) / len(scored) if scored else None
        labels = sample.with_faulty_rows(labels)
        return Bootstrapping(stems, found.rounds, labels, self.classifier(model), accuracy)

    def _seeds(self, seeds: Seeds, pos: str) -> dict[str, list[str]]:
        """Return each sense's seed stems. A synset that is given none takes them from its gloss."""
        inventory = self._inventory
        classes = [pos, *(() if self._pos else OPEN_CLASSES.values())]
        senses = [sense for each in classes for sense in inventory.senses(self._word, each)]
        synsets = {inventory.ids[s]: int(s) for s in inventory.synsets[senses]}
        if not seeds or not isinstance(seeds, Mapping):
            named = [seeds] if isinstance(seeds, str) else list(seeds or list(synsets)[:2])
            seeds = dict.fromkeys(named, ())
        seeds = {_sense_name(its): words for its, words in seeds.items()}
        if not 2 <= len(seeds) <= limits.MOST_SENSES:
            raise InputError(
                f"Give seeds for two or more senses (at most {limits.MOST_SENSES}), such as "
                "life for one sense of plant and manufacturing for another."
            )
        texts = {name: w if isinstance(w, str) else " ".join(w) for name, w in seeds.items()}
        if strays := [name for name, text in texts.items() if not text and name not in synsets]:
            raise InputError(
                f"{strays[0]!r} has no seed words, and is not a synset of {self._word!r}, whose "
                f"gloss could give some. Its synsets: {', '.join(list(synsets)[:12]) or 'none'}."
            )
        glossed = {name: synsets[name] for name, text in texts.items() if not text}
        taken = bootstrapping.seeds_from_glosses(inventory, glossed, self._word)
        return {name: taken.get(name) or inventory.stems(text) for name, text in texts.items()}

    def _class(self, usages: Sequence[Usage]) -> str:
        """Return the part of speech that was asked for, or else the commonest in these uses."""
        tags = Counter(OPEN_CLASSES.get(usage.context.tags[usage.place], "n") for usage in usages)
        return self._pos or tags.most_common(1)[0][0]

    def induce(self, corpus: Corpus, clusters: int | None, only: Iterable[str]) -> Induction:
        require("wsd", "sklearn")
        if clusters is not None and not 2 <= clusters <= limits.MOST_SENSES:
            raise InputError(f"Ask for 2 to {limits.MOST_SENSES} clusters, not {clusters}.")
        sample = self._sample(corpus, only)
        usages = sample.usages
        vectors = self._vectors(usages)
        centres, silhouettes = induction.centres_of(vectors, clusters)
        labels = induction.assigned(centres, usages, vectors)
        found = []
        for name, words in induction.telling_words(self._inventory, usages, self._word, labels):
            members = [at for at, label in enumerate(labels) if label.sense == name]
            members.sort(key=lambda at: -(labels[at].confidence or 0))
            central = list({(usages[at].left, usages[at].right): at for at in members}.values())
            nearest = self._nearest([usages[at] for at in central[:_CONTEXTS_FOR_SENSE]])
            typical = tuple(labels[at] for at in central[:_TYPICAL])
            found.append(Cluster(name, len(members), words, typical, *nearest))
        pairs = [(label.given, label.sense) for label in labels if label.given]
        agreement = float(metrics.adjusted_rand_score(*zip(*pairs, strict=True))) if pairs else None
        assign = partial(self._assign, centres)
        return Induction(found, sample.with_faulty_rows(labels), silhouettes, agreement, assign)

    def _assign(self, centres: Vectors, corpus: Corpus) -> list[Label]:
        sample = self._read_sample(corpus)
        new = sample.usages
        labels = induction.assigned(centres, new, self._vectors(new)) if new else []
        return sample.with_faulty_rows(labels)

    def _vectors(self, usages: Sequence[Usage]) -> Vectors:
        return induction.vectors_of(self._models().encoder, usages, self._word)

    def _nearest(self, usages: Sequence[Usage]) -> tuple[str | None, str | None]:
        """Return the synset that `best` finds likeliest in these contexts, and its definition."""
        inventory = self._inventory
        senses = inventory.senses(self._word, self._class(usages))
        if not senses:
            return None, None
        questions = [Question(at, usage.place, senses) for at, usage in enumerate(usages)]
        context = Context(inventory, [usage.context for usage in usages], questions)
        shares = [verdict.shares for verdict in self._models().ranker("best")(context)]
        synset = inventory.synsets[senses[np.sum(shares, axis=0).argmax()]]
        return inventory.ids[synset], inventory.definitions[synset]


def _sense_name(sense: Any) -> str:
    """Return a sense's label, which for a `Synset` is its name."""
    return str(sense.name()) if is_object(sense) else cast(str, sense)
