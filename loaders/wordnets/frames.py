"""Adding PropBank's rolesets and VerbNet's classes to a wordnet's tables."""

import re
from collections import Counter, defaultdict
from dataclasses import replace

import pandas as pd

from sensegraph.base.progress import say
from sensegraph.graph.propositions import Roleset
from sensegraph.graph.tables import EDGE_COLUMNS, Tables
from sensegraph.graph.text import word_id
from sensegraph.loaders.annotated.propbank import read_rolesets
from sensegraph.loaders.annotated.verbnet import VerbNetClass, read_classes
from sensegraph.loaders.corpora import corpus

_RENAMED = {
    "Actor1": ["Agent"],
    "Actor2": ["Co-Agent"],
    "Patient1": ["Patient"],
    "Patient2": ["Co-Patient"],
    "Theme1": ["Theme"],
    "Theme2": ["Co-Theme"],
    "Cause": ["Causer", "Stimulus"],
}
"""PropBank cites an early VerbNet, which had other names for these thematic roles."""


def with_frames(tables: Tables) -> Tables:
    """Return the tables, with verb frames. The manifest counts the links that lead nowhere."""
    propbank, verbnet = corpus("propbank"), corpus("verbnet3")
    say("Reading PropBank and VerbNet")
    frames = _Frames(tables, read_classes(verbnet))
    for roleset in read_rolesets(propbank):
        frames.add_roleset(roleset)
    edges = pd.DataFrame(list(dict.fromkeys(frames.edges)), columns=EDGE_COLUMNS)
    return Tables(
        replace(tables.manifest, oddities={**tables.manifest.oddities, **frames.unresolved}),
        {**tables.nodes, **{label: pd.DataFrame(rows) for label, rows in frames.nodes.items()}},
        pd.concat([tables.edges, edges], ignore_index=True),
    ).sealed()


class _Frames:
    def __init__(self, tables: Tables, classes: list[VerbNetClass]) -> None:
        self.nodes: dict[str, list[dict[str, object]]] = defaultdict(list)
        self.edges: list[tuple[str, str, str, str, str]] = []
        self.unresolved: Counter[str] = Counter()
        senses = tables.nodes["Sense"]
        verbs = senses[senses["id"].str.contains("%2:", regex=False)]
        self._lemmas = dict(zip(verbs["id"], map(word_id, verbs["lemma"]), strict=True))
        self._verbs = set(self._lemmas.values())
        self._by_id = {found.id: found for found in classes}
        self._by_number = {found.number: found for found in classes}
        self._by_member: dict[str, list[VerbNetClass]] = defaultdict(list)
        self._senses: dict[tuple[str, str], list[str]] = defaultdict(list)
        """The senses of a verb in a top class and its subclasses."""
        for found in classes:
            self._add_class(found)

    def _add_part(self, type_: str, owner: tuple[str, str], label: str, **row: object) -> None:
        self.nodes[label].append(row)
        self.edges.append((type_, *owner, label, str(row["id"])))

    def _add_class(self, found: VerbNetClass) -> None:
        node = ("VerbClass", found.id)
        self.nodes["VerbClass"].append({"id": found.id, "members": list(found.members)})
        for parent in found.lineage[1:2]:
            self.edges.append(("SUBCLASS", "VerbClass", parent, *node))
        for number, (role, restrictions) in enumerate(found.roles.items(), 1):
            row = {"role": role, "number": number, "restrictions": restrictions}
            self._add_part("THEMATIC_ROLE", node, "ThematicRole", id=f"{found.id} {role}", **row)
        for number, frame in enumerate(found.frames, 1):
            self._add_part(
                "FRAME", node, "Frame", id=f"{found.id} {number}", number=number, **frame
            )
        for member, keys in found.members.items():
            self._by_member[member].append(found)
            for key in keys:
                sense = f"{key.lower().removesuffix('::')}::"
                if key.startswith("?"):
                    self.unresolved["VerbNet links left out as VerbNet marks them doubtful"] += 1
                elif sense not in self._lemmas:
                    self.unresolved["VerbNet links to a sense that this wordnet lacks"] += 1
                else:
                    self.edges.append(("VERB_CLASS", "Sense", sense, *node))
                    self._senses[self._lemmas[sense], found.lineage[-1]].append(sense)

    def add_roleset(self, roleset: Roleset) -> None:
        node = ("Roleset", roleset.id)
        self.nodes["Roleset"].append(
            {
                "id": roleset.id,
                "lemma": roleset.lemma,
                "definition": roleset.definition,
                "examples": [usage.text for usage in roleset.usages],
            }
        )
        for role, description in roleset.roles.items():
            self._add_part(
                "ROLE", node, "Role", id=f"{roleset.id} {role}", role=role, description=description
            )
        if roleset.lemma in self._verbs:
            self.edges.append(("ROLESET", "Word", roleset.lemma, *node))
        else:
            self.unresolved["PropBank rolesets of a verb that this wordnet lacks"] += 1
        for number in roleset.classes:
            classes = self._cited(number, roleset.lemma)
            if not classes:
                self.unresolved["PropBank links to a VerbNet class that lacks the verb"] += 1
            for found in classes:
                self.edges.append(("VERB_CLASS", *node, "VerbClass", found.id))
                # Neither source links a roleset to a sense; the same verb in the same class does.
                for sense in self._senses[roleset.lemma, found.lineage[-1]]:
                    self.edges.append(("ROLESET", "Sense", sense, *node))
        for role, number, name in roleset.thematic_roles:
            classes = self._cited(number, roleset.lemma)
            targets = [target for found in classes if (target := self._thematic(found, name))]
            if classes and not targets:
                self.unresolved["PropBank links to a thematic role that the class lacks"] += 1
            for target in targets:
                source = f"{roleset.id} {role}"
                self.edges.append(("THEMATIC_ROLE", "Role", source, "ThematicRole", target))

    def _cited(self, number: str, lemma: str) -> list[VerbNetClass]:
        """Return the class of that number or, if it has been divided, its parts with this verb.

        A verb that VerbNet has moved elsewhere gets no link: its old class no longer describes it.
        """
        holders = [*self._by_member[lemma], *self._by_member[lemma.split()[0]]]
        cited = self._by_number.get(number)
        if cited and any(found.lineage[-1] == cited.lineage[-1] for found in holders):
            return [cited]
        family = re.compile(rf"{re.escape(number.partition('-')[0])}([.-]|$)")
        return [found for found in holders if family.match(found.number)]

    def _thematic(self, found: VerbNetClass, name: str) -> str | None:
        for owner in found.lineage:
            for role in (name, *_RENAMED.get(name, [])):
                if role in self._by_id[owner].roles:
                    return f"{owner} {role}"
        return None
