"""The labeller: choose the roleset, prune, classify each candidate, decode."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np

from sensegraph.base.array_cache import Arrays, packed, unpacked
from sensegraph.base.progress import meter, say
from sensegraph.graph.propositions import Proposition, Span
from sensegraph.semantics.roles.candidates import CORE, ArgumentCandidate, Option, decode
from sensegraph.semantics.roles.features import Clause
from sensegraph.semantics.roles.inventory import RolesetFacts, RolesetInventory
from sensegraph.semantics.roles.knowledge import WordKnowledge
from sensegraph.semantics.roles.linear import LinearClassifier, TrainingExamples
from sensegraph.semantics.roles.syntax import Parse

# Chosen on the development documents.
SENSE_COST, ARGUMENT_COST, ROLE_COST = 0.05, 0.03, 0.03
ARGUMENT_SCALE, ARGUMENT_BIAS, ROLE_SCALE = 4.0, 0.75, 3.0
"""From the machines' margins to log odds."""

_RAREST = 0.0005
"""A role with a smaller share of the arguments is not learnt."""

_YES, _NO = "yes", "no"


@dataclass(frozen=True, slots=True)
class TrainingSentence:
    """A parsed sentence with its answers."""

    parse: Parse
    propositions: Sequence[Proposition]
    by_head: bool
    """Whether the answers give each argument's head word rather than its span."""

    def fits(self, span: Span, answer: Span) -> bool:
        if self.by_head:
            return span[0] <= answer[0] < span[1]
        return self.parse.trimmed(*span) == self.parse.trimmed(*answer)


@dataclass(frozen=True)
class RoleModel:
    inventory: RolesetInventory
    senses: LinearClassifier
    arguments: LinearClassifier
    roles: LinearClassifier

    @classmethod
    def train(
        cls,
        lessons: Sequence[TrainingSentence],
        inventory: RolesetInventory,
        knowledge: WordKnowledge,
    ) -> Self:
        senses, arguments, roles = TrainingExamples(), TrainingExamples(), TrainingExamples()
        with meter("Learning roles", len(lessons)) as advance:
            for lesson in lessons:
                for answer in lesson.propositions:
                    clause = Clause(lesson.parse, answer.verb, knowledge)
                    entry = _add_senses(senses, clause, inventory, answer)
                    truth = _truth(lesson, answer, clause.candidates)
                    for candidate in clause.candidates:
                        features = clause.features(candidate, entry)
                        arguments.add(features, _YES if candidate in truth else _NO)
                        if candidate in truth:
                            roles.add(features, truth[candidate])
                advance(1)
        say("Fitting the classifiers")
        counts = Counter(roles.labels)
        learnable = sorted(role for role, n in counts.items() if n >= _RAREST * counts.total())
        return cls(
            inventory,
            senses.fit(SENSE_COST, [_YES]),
            arguments.fit(ARGUMENT_COST, [_YES]),
            roles.fit(ROLE_COST, learnable),
        )

    def arrays(self) -> Arrays:
        return {
            "inventory": packed([self.inventory.to_json()]),
            **self.senses.arrays("senses"),
            **self.arguments.arrays("arguments"),
            **self.roles.arrays("roles"),
        }

    @classmethod
    def read(cls, arrays: Arrays) -> Self:
        parts = (LinearClassifier.read(arrays, name) for name in ("senses", "arguments", "roles"))
        return cls(RolesetInventory.from_json(*unpacked(arrays["inventory"])), *parts)

    def roleset(self, clause: Clause) -> RolesetFacts | None:
        entries = self.inventory.rolesets(clause.lemmas)
        if clause.parse.child(clause.verb, "expl") is not None:
            # PropBank 1 leaves `be` unlabelled, so this sense of it cannot be learnt.
            entries = [entry for entry in entries if entry.definition == "existential"] or entries
        if len(entries) < 2:
            return next(iter(entries), None)
        examples = [clause.sense_features(entry, rank) for rank, entry in enumerate(entries)]
        return entries[int(self.senses.scores(examples).argmax())]

    def label(self, clause: Clause, entry: RolesetFacts | None) -> list[Option]:
        """Return the verb's arguments, from left to right."""
        if not clause.candidates:
            return []
        examples = [clause.features(candidate, entry) for candidate in clause.candidates]
        odds = self.arguments.scores(examples)[:, 0] * ARGUMENT_SCALE + ARGUMENT_BIAS
        likely = np.flatnonzero(odds > 0)
        allowed = [at for at, role in enumerate(self.roles.labels) if _allows(entry, role)]
        if not (len(likely) and allowed):
            return []
        margins = self.roles.scores([examples[at] for at in likely])[:, allowed] * ROLE_SCALE
        gains = margins - np.logaddexp.reduce(margins, axis=1, keepdims=True) + odds[likely, None]
        return _anchored(
            decode(
                Option(
                    clause.candidates[likely[row]].span,
                    self.roles.labels[allowed[column]],
                    float(gains[row, column]),
                )
                for row, column in np.argwhere(gains > 0)
            )
        )


def _add_senses(
    senses: TrainingExamples, clause: Clause, inventory: RolesetInventory, answer: Proposition
) -> RolesetFacts | None:
    """Add a verb's training examples, and return its right roleset, or else its first."""
    entries = inventory.rolesets(clause.lemmas)
    right = next((entry for entry in entries if entry.id == answer.roleset), None)
    if right and len(entries) > 1:
        for rank, entry in enumerate(entries):
            senses.add(clause.sense_features(entry, rank), _YES if entry is right else _NO)
    return right or next(iter(entries), None)


def _truth(
    lesson: TrainingSentence, answer: Proposition, offered: list[ArgumentCandidate]
) -> dict[ArgumentCandidate, str]:
    truth = {}
    for role, span in answer.arguments:
        # Of several that hold a head word, a whole phrase comes before its parts.
        if fitting := next((found for found in offered if lesson.fits(found.span, span)), None):
            truth[fitting] = role
    return truth


def _allows(entry: RolesetFacts | None, role: str) -> bool:
    base = role.removeprefix("R-").removeprefix("C-")
    return entry is None or base not in CORE or base in entry.roles


def _anchored(chosen: list[Option]) -> list[Option]:
    """Return the arguments, with each `C-` role that continues nothing made plain or dropped."""
    kept: list[Option] = []
    for option in chosen:
        base = option.role.removeprefix("C-")
        if base == option.role or any(other.role == base for other in kept):
            kept.append(option)
        elif all(other.role != base for other in [*kept, *chosen]):
            kept.append(option._replace(role=base))
    return kept
