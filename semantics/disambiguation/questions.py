"""What every disambiguation method takes (a `Context`) and returns (a `Verdict` for each word)."""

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
    """An ambiguous word: its sentence's number, its position there, and its possible senses."""

    sentence: int
    place: int
    senses: Senses


@dataclass
class Context:
    """The sentences of one passage, and the ambiguous words in them."""

    inventory: SenseInventory
    sentences: Sequence[Sentence]
    questions: Sequence[Question]

    @cached_property
    def stems(self) -> list[list[str]]:
        """Return the stems of each sentence's content words."""
        return [self.inventory.stems(" ".join(words)) for words, _ in self.sentences]

    @property
    def breadth(self) -> float:
        """Return how much the other sentences count, from 0 to 1.

        A few sentences are often unrelated examples, and one of them would decide for all.
        """
        return min((len(self.sentences) - 1) / _SENTENCES_OF_A_TOPIC, 1)

    def word(self, question: Question) -> str:
        return self.sentences[question.sentence].words[question.place]

    def own_stems(self, question: Question) -> set[str]:
        """Return the stems of the word itself, which are no evidence for any of its senses."""
        return self._own_stems[question]

    @cached_property
    def _own_stems(self) -> dict[Question, set[str]]:
        lemmas, stems = self.inventory.lemmas, self.inventory.stems
        return {q: set(stems(f"{self.word(q)} {lemmas[q.senses[0]]}")) for q in self.questions}

    def around(self, question: Question) -> list[str]:
        """Return the stems of the sentence's other words, each once."""
        own = self.own_stems(question)
        return [stem for stem in dict.fromkeys(self.stems[question.sentence]) if stem not in own]

    @cached_property
    def by_senses(self) -> dict[Senses, list[int]]:
        """Return the positions of the questions, grouped by the senses that they choose among."""
        groups: dict[Senses, list[int]] = {}
        for at, question in enumerate(self.questions):
            groups.setdefault(question.senses, []).append(at)
        return groups


class Verdict(NamedTuple):
    """A method's answer to one question."""

    shares: Numbers
    """Each sense's share of the confidence. They add up to one, and a tie goes to the first."""
    clues: Callable[[int], list[Clue]]
    """Returns the evidence for the sense at a position, which is worked out only when asked for."""


Judge = Callable[[Context], list[Verdict]]
"""A disambiguation method, ready to run."""


def softmax(scores: Numbers) -> Numbers:
    raised = np.exp(scores - scores.max())
    shares: Numbers = raised / raised.sum()
    return shares


def strongest(clues: Sequence[Clue], limit: int = 6) -> list[Clue]:
    """Return the clues that weigh most, for or against."""
    return sorted((clue for clue in clues if clue.weight), key=lambda c: -abs(c.weight))[:limit]
