"""What every method is asked, and what it answers."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from sensegraph.graph.tagged_text import Sentence
from sensegraph.semantics.disambiguation.inventory import SenseInventory, Senses
from sensegraph.semantics.disambiguation.results import Clue

Numbers = NDArray[np.floating[Any]]

_SENTENCES_OF_A_TOPIC = 15


class Question(NamedTuple):
    """Which of two or more senses does this word have?"""

    sentence: int
    place: int
    senses: Senses


@dataclass
class Context:
    """The questions of one passage."""

    inventory: SenseInventory
    sentences: Sequence[Sentence]
    questions: Sequence[Question]

    @cached_property
    def stems(self) -> list[list[str]]:
        """Of each sentence's content words."""
        return [self.inventory.stems(" ".join(words)) for words, _ in self.sentences]

    @property
    def breadth(self) -> float:
        """How far the other sentences count, from 0 to 1. A few have no topic to speak of: they
        are often separate examples, and one of them would decide for all."""
        return min((len(self.sentences) - 1) / _SENTENCES_OF_A_TOPIC, 1)

    def word(self, question: Question) -> str:
        return self.sentences[question.sentence].words[question.place]

    def own_stems(self, question: Question) -> set[str]:
        """The word is no evidence for one of its senses against another."""
        return self._own_stems[question]

    @cached_property
    def _own_stems(self) -> dict[Question, set[str]]:
        lemmas, stems = self.inventory.lemmas, self.inventory.stems
        return {q: set(stems(f"{self.word(q)} {lemmas[q.senses[0]]}")) for q in self.questions}

    def around(self, question: Question) -> list[str]:
        """The stems of the sentence's other words, each once."""
        own = self.own_stems(question)
        return [stem for stem in dict.fromkeys(self.stems[question.sentence]) if stem not in own]

    @cached_property
    def by_senses(self) -> dict[Senses, list[int]]:
        """Which questions are about the same word."""
        groups: dict[Senses, list[int]] = {}
        for at, question in enumerate(self.questions):
            groups.setdefault(question.senses, []).append(at)
        return groups


class Verdict(NamedTuple):
    shares: Numbers
    """For each sense, adding up to one. The first of the greatest wins."""
    clues: Callable[[int], list[Clue]]
    """The evidence for the sense at a position, worked out only if it is asked for."""


Judge = Callable[[Context], list[Verdict]]


def softmax(scores: Numbers) -> Numbers:
    raised = np.exp(scores - scores.max())
    shares: Numbers = raised / raised.sum()
    return shares


def strongest(clues: Sequence[Clue], limit: int = 6) -> list[Clue]:
    """The clues that weigh most, for or against."""
    return sorted((clue for clue in clues if clue.weight), key=lambda c: -abs(c.weight))[:limit]
