"""What WN-LMF and SKOS call the parts of the graph. Their readers and writers both use this."""

import re

from sensegraph.graph.schema import CROSSING_IS_A, CYCLIC_IS_A, RESERVED_TYPES

SKOS = "http://www.w3.org/2004/02/skos/core#"
ILI = "http://globalwordnet.org/ili/"
OURS = "urn:sensegraph:"
"""The namespace of what SKOS has no property for: a synset's name, and most relations."""

LMF_EXPORTER = "sensegraph"
"""The `dc:publisher` of an exported lexicon, whose metadata hold the ids that the graph had."""

LMF_RELATIONS = {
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
"""The WN-LMF names of each type and of its inverse, where they are not the type in lower case."""


def is_relation_type(text: str) -> bool:
    """Return whether a text from a file can be the type of a relation between synsets or senses."""
    is_free = text not in RESERVED_TYPES or text in (CYCLIC_IS_A, CROSSING_IS_A)
    return is_free and bool(re.fullmatch(r"(?:[A-Z]|u[0-9a-f]{5})\w{0,400}", text, re.ASCII))
