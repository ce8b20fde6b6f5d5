"""A classifier for each word, trained on SemCor when the word is first met."""

from collections.abc import Callable, Iterable
from functools import cache, lru_cache
from itertools import chain, product

from sensegraph.graph.schema import PARTS_OF_SPEECH, word_class
from sensegraph.semantics.disambiguation.classifiers import FeatureCounts, features, rules
from sensegraph.semantics.disambiguation.frequency import prior
from sensegraph.semantics.disambiguation.inventory import SenseInventory, Senses
from sensegraph.semantics.disambiguation.questions import Context, Question, Verdict
from sensegraph.semantics.disambiguation.results import Rule
from sensegraph.semantics.disambiguation.tagged_corpus import TaggedCorpus

Decide = Callable[[FeatureCounts, Iterable[str]], Verdict]


class WordExperts:
    """Counts the features of a word's tagged uses, from which its classifiers decide."""

    def __init__(self, inventory: SenseInventory, corpus: TaggedCorpus) -> None:
        self._inventory = inventory
        self._corpus = corpus
        self._stems = cache(inventory.stems)  # of the corpus's words, which are few
        self.counts = lru_cache(4000)(self._train)

    def judge(self, classifier: Decide, context: Context) -> list[Verdict]:
        return [
            classifier(self.counts(question.senses), features_of(context, question))
            for question in context.questions
        ]

    def rules(self, words: Iterable[str], pos: str | None, k: int | None) -> list[Rule]:
        """Return each word's decision list, for each part of speech in which it is ambiguous."""
        found = []
        for word, each in product(words, [word_class(pos)] if pos else PARTS_OF_SPEECH):
            if len(senses := self._inventory.senses(word, each)) > 1:
                names = [self._inventory.ids[self._inventory.synsets[sense]] for sense in senses]
                found += rules(self.counts(senses), names, k)
        return found

    def _train(self, senses: Senses) -> FeatureCounts:
        def example(number: int, place: int) -> list[str]:
            sentence = self._corpus.sentence(number)
            others = map(self._stems, [*sentence.words[:place], *sentence.words[place + 1 :]])
            return features(sentence, place, chain.from_iterable(others))

        examples = (
            (example(*use), at)
            for at, sense in enumerate(senses)
            for use in self._corpus.uses(sense)
        )
        before = prior(self._inventory, senses, self._corpus.counts[list(senses)])
        return FeatureCounts.of(examples, before, scarce=True)


def features_of(context: Context, question: Question) -> list[str]:
    return features(context.sentences[question.sentence], question.place, context.around(question))
