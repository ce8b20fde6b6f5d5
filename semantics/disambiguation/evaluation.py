"""Scoring a method against people's senses, as the all-words evaluations do."""

from collections.abc import Mapping, Sequence, Set

from sensegraph.base.errors import InputError
from sensegraph.base.progress import say
from sensegraph.graph.schema import PARTS_OF_SPEECH
from sensegraph.graph.tagged_text import Passage
from sensegraph.semantics.disambiguation.disambiguator import in_documents
from sensegraph.semantics.disambiguation.methods import Method
from sensegraph.semantics.disambiguation.models import Models
from sensegraph.semantics.disambiguation.results import Accuracy


def evaluate(
    models: Models, documents: Sequence[Passage], answers: Mapping[str, Set[str]], method: Method
) -> list[Accuracy]:
    """Over the instances that have answers. Any of an instance's keys is right."""
    _check(models, documents, answers)
    found = in_documents(models, documents, method, explain=False)
    scored = [choice for choice in found if choice.id in answers]
    rows = []
    for pos in ["all", *PARTS_OF_SPEECH]:
        if some := [choice for choice in scored if pos in ("all", choice.pos)]:
            answered = sum(choice.key is not None for choice in some)
            right = 100 * sum(choice.key in answers[choice.id] for choice in some)
            precision = round(right / answered, 2) if answered else None
            recall, f1 = round(right / len(some), 2), round(2 * right / (answered + len(some)), 2)
            rows.append(Accuracy(method.name, pos, len(some), answered, precision, recall, f1))
    return rows


def _check(models: Models, documents: Sequence[Passage], answers: Mapping[str, Set[str]]) -> None:
    """Another set's key file would otherwise give a low score and no hint of why."""
    ids = {target.id for document in documents for target in document.targets}
    if not answers:
        raise InputError("The key file is empty. Each line should be an id and its sense keys.")
    if strays := [id_ for id_ in answers if id_ not in ids]:
        raise InputError(
            f"{len(strays):,} of the key file's {len(answers):,} ids are not in the data, first "
            f"{strays[0]!r}. Give the key file that belongs to this data."
        )
    if unscored := len(ids) - len(answers):
        say(f"{unscored:,} of {len(ids):,} instances are not in the key file, and are not scored.")
    known = models.inventory.by_key
    if lost := sum(not any(key in known for key in keys) for keys in answers.values()):
        say(f"{models.inventory.name} lacks the keys of {lost:,} instances, which count as wrong.")
