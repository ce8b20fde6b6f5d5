"""From WN-LMF's relations to the graph's relationships."""

from collections import Counter
from collections.abc import Iterator, Mapping

from sensegraph.base.errors import DataError
from sensegraph.graph.schema import OTHER_RELATIONS, RELATIONS, RESERVED_TYPES, relationship_type
from sensegraph.loaders.wordnets.assembly import Link
from sensegraph.loaders.wordnets.lmf_lexicons import Joined

MAX_TYPES = 1000

_PRINCETON = {
    "HYPERNYM": "hypernym hyponym",
    "INSTANCE_HYPERNYM": "instance_hypernym instance_hyponym",
    "PART_MERONYM": "mero_part holo_part",
    "MEMBER_MERONYM": "mero_member holo_member",
    "SUBSTANCE_MERONYM": "mero_substance holo_substance",
    "ENTAILMENT": "entails is_entailed_by",
    "CAUSE": "causes is_caused_by",
    "SIMILAR_TO": "similar",
    "ALSO_SEE": "also",
    "TOPIC_DOMAIN": "domain_topic has_domain_topic",
    "REGION_DOMAIN": "domain_region has_domain_region",
    "USAGE_DOMAIN": "exemplifies is_exemplified_by",
}
_KNOWN = {
    # A file may give only one of a relation and its inverse, so inverses are turned round.
    **{names.inverse.replace(" ", "_"): (type_, True) for type_, names in OTHER_RELATIONS.items()},
    **{type_.lower(): (type_, False) for type_ in (*RELATIONS, *OTHER_RELATIONS)},
    **{
        name: (type_, bool(position))
        for type_, names in _PRINCETON.items()
        for position, name in enumerate(names.split())
    },
}


def links(
    joined: Joined, synsets: Mapping[str, str], senses: Mapping[str, str], oddities: Counter[str]
) -> Iterator[Link]:
    """`synsets` and `senses` give the graph's id for each of the source's that was kept."""
    nodes = {"Synset": synsets, "Sense": senses}
    coined: set[str] = set()
    for label, elements in (("Synset", joined.synsets), ("Sense", joined.senses)):
        other = "Sense" if label == "Synset" else "Synset"
        for id_, element in elements.items():
            for relation in element.get("relations", ()):
                end = label if relation["target"] in nodes[label] else other
                if id_ not in nodes[label] or relation["target"] not in nodes[end]:
                    oddities["relations left out for a missing target"] += 1
                    continue
                name = relation["relType"].lower()
                type_, turned = _KNOWN.get(name) or (_coin(name, relation["meta"]), False)
                if name not in _KNOWN:
                    coined.add(type_)
                elif (
                    type_ == "SIMILAR_TO"
                    and joined.synsets[element.get("synset", id_)]["pos"] == "v"
                ):
                    type_ = "VERB_GROUP"  # as Princeton's wordnet is written in WN-LMF
                ends = [(label, nodes[label][id_]), (end, nodes[end][relation["target"]])]
                yield Link(type_, *ends[turned], *ends[not turned])
            if len(coined) > MAX_TYPES:
                raise DataError(
                    f"At {id_!r} there are over {MAX_TYPES:,} kinds of relation, which is the "
                    "limit. Use relType and dc:type for kinds, and dc:description for remarks."
                )
    oddities["relation types of the wordnet's own"] = len(coined)


def _coin(name: str, metadata: Mapping[str, str] | None) -> str:
    if name == "other" and metadata:
        name = metadata.get("type") or name
    type_ = relationship_type(name) or "OTHER"
    taken = type_ in RELATIONS or type_ in RESERVED_TYPES
    return f"OTHER_{type_}" if taken or not type_[0].isalpha() else type_
