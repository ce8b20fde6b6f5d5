"""All that a wordnet says about one synset."""

from dataclasses import dataclass

from sensegraph.base.display import shown
from sensegraph.graph.index.wordnet import WordnetIndex
from sensegraph.graph.schema import IS_A, RELATIONS, relation
from sensegraph.semantics.browsing.synsets import SynsetRecord, Synsets, query, read_synset
from sensegraph.semantics.lookup.senses import Sense, read_sense
from sensegraph.semantics.similarity.results import Query

_HAS_PART = ("PART_MERONYM", "MEMBER_MERONYM", "SUBSTANCE_MERONYM")


@shown("name", "target", "lemma", "target_lemma", "via")
@dataclass(frozen=True, slots=True)
class Link:
    """One relation of a synset, which reads "`target` is a `name` of this synset"."""

    type: str
    inverse: bool
    """Whether the stored relationship is followed backwards."""
    target: SynsetRecord
    lemma: str | None = None
    """For a relation between words, the lemma that has it."""
    target_lemma: str | None = None
    via: SynsetRecord | None = None
    """The ancestor that has an inherited part, or that a sister is a hyponym of."""

    @property
    def name(self) -> str:
        names = relation(self.type)
        return names.inverse if self.inverse else names.name


@shown("synset", "links", "inherited_parts", "sisters")
@dataclass(frozen=True)
class Entry:
    """A synset with its senses and all that it is related to."""

    synset: SynsetRecord
    senses: list[Sense]
    """One for each lemma."""
    links: list[Link]
    """By relation; within one, the largest subtree first."""
    inherited_parts: list[Link]
    """The parts, members and substances of its ancestors, the nearest ancestor's first."""
    sisters: list[Link]
    queries: dict[str, Query]


def links(index: WordnetIndex, synset: int) -> list[Link]:
    """Return every relation of a synset and its lemmas, in both directions."""
    size = len(index.synset_ids)

    def lemma(node: int) -> str | None:
        return index.sense_lemmas[node - size] if node >= size else None

    found: dict[tuple[str | None, ...], Link] = {}
    for inverse in (False, True):
        for node in (synset, *(size + sense for sense in index.synset_senses[synset])):
            for type_, other in index.related(node, inverse=inverse):
                target = read_synset(index, index.node_synsets[other])
                link = Link(type_, inverse, target, lemma(node), lemma(other))
                # A symmetric relation is stored both ways, and is listed once.
                found.setdefault((link.name, link.lemma, target.id, link.target_lemma), link)
    ranks = {type_: rank for rank, type_ in enumerate(RELATIONS)}

    def order(link: Link) -> tuple[object, ...]:
        kind = ranks.get(link.type, len(ranks)), link.type, link.name != relation(link.type).name
        return *kind, -link.target.below, link.target.id, link.lemma or "", link.target_lemma or ""

    return sorted(found.values(), key=order)


def entry(synsets: Synsets, id_: str) -> Entry:
    """Return the entry of a synset that exists."""
    index = synsets.store.current_index()
    synset = index.synset_ids.find(id_)

    def through(via: int, types: tuple[str, ...], *, inverse: bool) -> list[Link]:
        ancestor = read_synset(index, via)
        return [
            Link(type_, inverse, read_synset(index, other), via=ancestor)
            for other, type_ in index.related_synsets(via, types, inverse=inverse)
            if not (inverse and other == synset)
        ]

    steps = index.steps_up(synset)
    above = sorted(steps, key=steps.__getitem__)[1:]
    return Entry(
        read_synset(index, synset),
        [read_sense(index, synset, sense) for sense in index.synset_senses[synset]],
        links(index, synset),
        [link for via in above for link in through(via, _HAS_PART, inverse=False)],
        [link for via in index.hypernyms[synset] for link in through(via, IS_A, inverse=True)],
        {
            "Relations": query("relations", synset=id_),
            "Inherited parts": query("inherited_parts", synset=id_),
            "Sister terms": query("sisters", synset=id_),
        },
    )


def senses_query(ids: list[str]) -> Query:
    """Return the Cypher that gives every sense of some synsets."""
    return query("senses", synsets=ids)
