"""What PropBank and VerbNet say about a verb synset, read from the graph."""

from dataclasses import dataclass
from itertools import groupby
from operator import itemgetter

from sensegraph.base.display import shown
from sensegraph.graph.store import Row, Store, cypher_file


@shown()
@dataclass(frozen=True, slots=True)
class NumberedRole:
    role: str
    description: str
    thematic: list[str]
    """What the roleset's VerbNet classes call it."""


@shown()
@dataclass(frozen=True, slots=True)
class VerbRoleset:
    id: str
    lemma: str
    definition: str
    linked: bool
    """Whether a VerbNet class ties it to this sense. If not, it may be another of the verb's."""
    roles: list[NumberedRole]
    examples: list[str]


@shown()
@dataclass(frozen=True, slots=True)
class Frame:
    pattern: str
    syntax: str
    semantics: str
    examples: list[str]


@shown()
@dataclass(frozen=True, slots=True)
class VerbClass:
    """A class, with the roles and frames that it inherits."""

    id: str
    lemmas: list[str]
    """Those of the synset that belong to it."""
    members: list[str]
    roles: dict[str, str]
    """What may fill each thematic role."""
    frames: list[Frame]


@shown()
@dataclass(frozen=True, slots=True)
class VerbFrames:
    synset: str
    rolesets: list[VerbRoleset]
    """The linked ones first."""
    classes: list[VerbClass]


def verb_frames(store: Store, synset: str) -> VerbFrames:
    def groups(query: str) -> list[list[Row]]:
        rows = store.run(cypher_file(query), synset=synset)
        return [list(group) for _, group in groupby(rows, itemgetter("id"))]

    rolesets = sorted(map(_roleset, groups("roles/rolesets")), key=lambda found: not found.linked)
    return VerbFrames(synset, rolesets, [_class(store, rows) for rows in groups("roles/classes")])


def _roleset(rows: list[Row]) -> VerbRoleset:
    roles = [
        NumberedRole(role, description, sorted({row["thematic"] for row in group} - {None}))
        for (role, description), group in groupby(rows, itemgetter("role", "description"))
        if role
    ]
    first = rows[0]
    return VerbRoleset(
        first["id"], first["lemma"], first["definition"], first["linked"], roles, first["examples"]
    )


def _class(store: Store, rows: list[Row]) -> VerbClass:
    owners = sorted({row["owner"] for row in rows})
    # A subclass's id extends its parent's, so it comes later and its restrictions win.
    roles = store.run(cypher_file("roles/thematic_roles"), classes=owners)
    frames = store.run(cypher_file("roles/frames"), classes=owners)
    return VerbClass(
        id=rows[0]["id"],
        lemmas=sorted({row["lemma"] for row in rows}),
        members=rows[0]["members"],
        roles={row["role"]: row["restrictions"] for row in roles},
        frames=[Frame(**{name: row[name] for name in Frame.__slots__}) for row in frames],
    )
