"""All that a wordnet says about one synset."""

from dataclasses import dataclass

from sensegraph.graph.schema import RELATIONS, relation
from sensegraph.graph.store import cypher_file
from sensegraph.semantics.browsing.synsets import Synset, Synsets, query
from sensegraph.semantics.lookup.senses import Sense
from sensegraph.semantics.similarity.results import Query


@dataclass(frozen=True, slots=True)
class Link:
    """Reads "`target` is a `name` of this synset"."""

    type: str
    inverse: bool
    """Whether the stored relationship is followed backwards."""
    target: Synset
    lemma: str | None = None
    """For a relation between words, the lemma that has it."""
    target_lemma: str | None = None
    via: Synset | None = None
    """The ancestor that has an inherited part, or that a sister is a hyponym of."""

    @property
    def name(self) -> str:
        names = relation(self.type)
        return names.inverse if self.inverse else names.name


@dataclass(frozen=True)
class Entry:
    synset: Synset
    senses: list[Sense]
    """One for each lemma."""
    links: list[Link]
    """By relation; within one, the largest subtree first."""
    inherited_parts: list[Link]
    """Of the nearest ancestor first."""
    sisters: list[Link]
    queries: dict[str, Query]


def links(synsets: Synsets, synset: str) -> tuple[list[Link], Query]:
    """Every relation of a synset and its lemmas, in both directions."""
    asked = query("relations", synset=synset)
    rows = synsets.run(asked)
    targets = synsets.read(row["target"] for row in rows)
    found: dict[tuple[str | None, ...], Link] = {}
    for row in sorted(rows, key=lambda row: row["inverse"]):
        row["target"] = targets[row["target"]]
        link = Link(**row)
        # A symmetric relation is stored both ways, and is listed once.
        found.setdefault((link.name, link.lemma, link.target.id, link.target_lemma), link)
    ranks = {type_: rank for rank, type_ in enumerate(RELATIONS)}

    def order(link: Link) -> tuple[object, ...]:
        kind = ranks.get(link.type, len(ranks)), link.type, link.name != relation(link.type).name
        return *kind, -link.target.below, link.target.id, link.lemma or "", link.target_lemma or ""

    return sorted(found.values(), key=order), asked


def entry(synsets: Synsets, id_: str) -> Entry:
    synset = synsets.read([id_])[id_]
    own, relations = links(synsets, id_)
    queries = {
        "Relations": relations,
        "Inherited parts": query("inherited_parts", synset=id_),
        "Sister terms": query("sisters", synset=id_),
    }
    members = synsets.run(senses_query([id_]))
    members.sort(key=lambda row: synset.lemmas.index(row["lemma"]))
    return Entry(
        synset,
        [Sense(**{name: row[name] for name in Sense.__slots__}) for row in members],
        own,
        _through_ancestors(synsets, queries["Inherited parts"], inverse=False),
        _through_ancestors(synsets, queries["Sister terms"], inverse=True),
        queries,
    )


def senses_query(ids: list[str]) -> Query:
    return Query(cypher_file("terms/senses"), {"synsets": ids})


def _through_ancestors(synsets: Synsets, asked: Query, *, inverse: bool) -> list[Link]:
    rows = synsets.run(asked)
    read = synsets.read(row[end] for row in rows for end in ("via", "target"))
    return [Link(row["type"], inverse, read[row["target"]], via=read[row["via"]]) for row in rows]
