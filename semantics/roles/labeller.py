"""Labelling parsed sentences."""

from collections.abc import Iterator, Sequence
from itertools import islice
from pathlib import Path

from sensegraph import limits
from sensegraph.graph.propositions import Item, RoleCorpus, Span, Unreadable
from sensegraph.semantics.roles.candidates import ArgumentCandidate
from sensegraph.semantics.roles.features import Clause
from sensegraph.semantics.roles.inventory import description
from sensegraph.semantics.roles.knowledge import WordKnowledge
from sensegraph.semantics.roles.model import RoleModel
from sensegraph.semantics.roles.results import Argument, LabelledSentence, Predicate, RoleFeatures
from sensegraph.semantics.roles.sentence_parsing import parsed_items, running_text
from sensegraph.semantics.roles.syntax import Parse
from sensegraph.semantics.roles.training import Resources, model_path, trained

_BATCH = 256
_PAIRS = (("(", ")"), ("[", "]"), ("“", "”"), ("``", "''"), ('"', '"'))


class Labeller:
    """Keeps the models that it has read. Safe to share between threads."""

    def __init__(self, resources: Resources) -> None:
        self.resources = resources
        self._models: dict[Path, RoleModel] = {}

    def label(self, given: str | Sequence[Item], corpus: RoleCorpus) -> Iterator[LabelledSentence]:
        """Label running text, or sentences. Bad input is refused before any training."""
        parser = self.resources.parser
        read = (
            running_text(parser, given) if isinstance(given, str) else parsed_items(parser, given)
        )
        path = model_path(self.resources, corpus)
        if path not in self._models:
            self._models[path] = trained(path, self.resources, corpus)
        return self._labelled(self._models[path], enumerate(read))

    def _labelled(
        self, model: RoleModel, numbered: Iterator[tuple[int, Parse | Unreadable]]
    ) -> Iterator[LabelledSentence]:
        while batch := list(islice(numbered, _BATCH)):
            knowledge = self.resources.knowledge([p for _, p in batch if isinstance(p, Parse)])
            for index, parse in batch:
                if isinstance(parse, Unreadable):
                    yield LabelledSentence(index, [], [], [], [], [], [parse.reason])
                else:
                    yield label_sentence(model, knowledge, parse, index)


def label_sentence(
    model: RoleModel, knowledge: WordKnowledge, parse: Parse, index: int
) -> LabelledSentence:
    predicates, notes = [], []
    if len(parse.words) > limits.MOST_ROLES_TOKENS:
        notes.append(
            f"It has over {limits.MOST_ROLES_TOKENS} tokens, so it is not labelled. Divide it."
        )
    elif verbs := parse.verbs():
        predicates = [_predicate(model, Clause(parse, verb, knowledge)) for verb in verbs]
    else:
        notes.append("No verb was found, so there are no roles.")
    for found in predicates:
        if not found.roleset:
            notes.append(f"PropBank has no verb {found.word!r}, so its roles are told by syntax.")
        if not found.arguments:
            notes.append(f"No argument was found for {found.roleset or found.word!r}.")
    return LabelledSentence(
        index, parse.words, parse.spaces, parse.lemmas, parse.tags, predicates, notes
    )


def _predicate(model: RoleModel, clause: Clause) -> Predicate:
    parse, entry = clause.parse, model.roleset(clause)
    offered = {candidate.span: candidate for candidate in clause.candidates}
    arguments: list[Argument] = []
    for span, role, _ in model.label(clause, entry):
        start, end = _balanced(parse, span, arguments[-1].end if arguments else 0)
        head = clause.content(offered[span].head)
        head = head if start <= head < end else span[1] - 1
        text = parse.text(start, end)
        features = _features(clause, offered[span])
        arguments.append(Argument(role, start, end, text, description(role, entry), head, features))
    return Predicate(
        index=clause.verb,
        word=parse.words[clause.verb],
        lemma=entry.id.rpartition(".")[0] if entry else parse.lemmas[clause.verb],
        roleset=entry.id if entry else None,
        definition=entry.definition if entry else None,
        arguments=arguments,
    )


def _features(clause: Clause, candidate: ArgumentCandidate) -> RoleFeatures:
    parse, (*climbed, top) = clause.parse, candidate.climb
    down, word = [], candidate.head
    while word != top:
        down.append(f"↓{parse.relations[word]}")
        word = parse.heads[word]
    return RoleFeatures(
        path=" ".join([*(f"↑{parse.relations[at]}" for at in climbed), *reversed(down)]),
        voice="passive" if clause.passive else "active",
        position="before" if candidate.span[0] < clause.verb else "after",
        head_word=parse.words[candidate.head],
        phrase_type=parse.phrases[candidate.head],
    )


def _balanced(parse: Parse, span: Span, earliest: int) -> Span:
    """Return a span widened to a bracket or quotation mark whose partner is inside it."""
    start, end = span
    for opening, closing in _PAIRS:
        inside = parse.words[start:end]
        surplus = inside.count(opening) - inside.count(closing)
        odd = opening == closing and inside.count(opening) % 2 == 1
        if (surplus > 0 or odd) and parse.words[end : end + 1] == [closing]:
            end += 1
        elif (surplus < 0 or odd) and start > earliest and parse.words[start - 1] == opening:
            start -= 1
    return start, end
