"""What the labeller knows of each roleset from PropBank's frame files."""

import json
import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import asdict, dataclass
from typing import Self

from sensegraph.graph.propositions import AnnotatedSentence, Roleset, RolesetExample
from sensegraph.graph.text import STOP_WORDS

PREPOSITIONS = frozenset(
    """about above across after against along among around as at before behind below between beyond
    by down for from in inside into like of off on onto out over through to toward towards under up
    upon with within without""".split()  # noqa: SIM905
)

MODIFIERS = {
    "ARGA": "causer of the agent's action",
    "ARGM": "modifier",
    "ARGM-ADJ": "adjectival modifier",
    "ARGM-ADV": "adverbial",
    "ARGM-CAU": "cause",
    "ARGM-COM": "companion",
    "ARGM-CXN": "part of a construction",
    "ARGM-DIR": "direction",
    "ARGM-DIS": "discourse marker",
    "ARGM-EXT": "extent",
    "ARGM-GOL": "goal",
    "ARGM-LOC": "location",
    "ARGM-LVB": "light verb",
    "ARGM-MNR": "manner",
    "ARGM-MOD": "modal",
    "ARGM-NEG": "negation",
    "ARGM-PRD": "secondary predication",
    "ARGM-PRP": "purpose",
    "ARGM-PRR": "predicate of a light verb",
    "ARGM-REC": "reciprocal",
    "ARGM-TMP": "time",
}

_QUOTED = 6
"""An example that shares so many words in a row with a sentence was taken from it."""


@dataclass(frozen=True, slots=True)
class RolesetFacts:
    id: str
    definition: str
    particles: list[str]
    roles: dict[str, str]
    classes: list[str]
    thematic: dict[str, str]
    slots: dict[str, str]
    """The role that the examples most often put in a place: `subject`, `object`, `with`, ..."""
    words: list[str]
    """The content words of its definition, roles and examples."""


class RolesetInventory:
    def __init__(self, entries: list[RolesetFacts]) -> None:
        self._entries = entries
        self._by_verb: dict[str, list[RolesetFacts]] = defaultdict(list)
        for entry in sorted(entries, key=lambda entry: entry.id):
            self._by_verb[entry.id.rpartition(".")[0]].append(entry)

    @classmethod
    def of(cls, rolesets: Iterable[Roleset], corpus: Iterable[AnnotatedSentence]) -> Self:
        """Return the inventory, less examples quoted from `corpus`, which give its answers."""
        quoted = {run for passage in corpus for run in _runs(" ".join(passage.words))}
        return cls(
            [
                _entry(roleset, [u for u in roleset.usages if quoted.isdisjoint(_runs(u.text))])
                for roleset in rolesets
                if roleset.roles
            ]
        )

    @classmethod
    def from_json(cls, text: str) -> Self:
        return cls([RolesetFacts(**fields) for fields in json.loads(text)])

    def to_json(self) -> str:
        return json.dumps([asdict(entry) for entry in self._entries])

    def rolesets(self, lemmas: Iterable[str]) -> list[RolesetFacts]:
        """Return the rolesets of the first of these lemmas that has any."""
        return next(filter(None, map(self._by_verb.get, lemmas)), [])


def description(role: str, entry: RolesetFacts | None) -> str | None:
    """Return what a role means. A numbered role means something only in a roleset."""
    base = role.removeprefix("R-").removeprefix("C-")
    text = (entry.roles.get(base) if entry else None) or MODIFIERS.get(base)
    if text and base != role:
        return f"{text} ({'relative pronoun' if role[0] == 'R' else 'continued'})"
    return text


def content_words(text: str) -> list[str]:
    return [word for word in re.findall(r"[a-z]+", text.lower()) if word not in STOP_WORDS]


def _runs(text: str) -> Iterator[str]:
    words = re.findall(r"[a-z0-9]+", text.lower())
    return (" ".join(words[at : at + _QUOTED]) for at in range(len(words) - _QUOTED + 1))


def _entry(roleset: Roleset, usages: list[RolesetExample]) -> RolesetFacts:
    counts: dict[str, Counter[str]] = defaultdict(Counter)
    for usage in usages:
        for slot, role in _slots(usage):
            counts[slot][role] += 1
    texts = [roleset.definition, *roleset.roles.values(), *(usage.text for usage in usages)]
    return RolesetFacts(
        id=roleset.id,
        definition=roleset.definition,
        particles=roleset.lemma.split()[1:],
        roles=roleset.roles,
        classes=[number.partition("-")[0] for number in roleset.classes],
        thematic={role: name for role, _, name in reversed(roleset.thematic_roles)},
        slots={slot: roles.most_common(1)[0][0] for slot, roles in counts.items()},
        words=sorted(set(content_words(" ".join(texts)))),
    )


def _slots(usage: RolesetExample) -> Iterator[tuple[str, str]]:
    """Yield the slot and role of an example's arguments, judged by order and first words."""
    objects = []
    for role, text in usage.after:
        first = text.lower().partition(" ")[0]
        if first in PREPOSITIONS:
            yield "subject" if first == "by" and usage.passive else first, role
        elif not role.startswith("ARGM"):
            objects.append(role)
    before = [role for role, _ in usage.before if not role.startswith("ARGM")]
    if usage.passive:
        objects = list(dict.fromkeys([*before[-1:], *objects]))
    elif before:
        objects = objects or before[:-1]
        yield "subject" if objects else "sole", before[-1]
    if objects:
        yield from zip(("first", "second") if objects[1:] else ("object",), objects, strict=False)
