"""The graph's vocabulary: parts of speech, relations, and the manifest of a loaded lexicon."""

import json
import re
from dataclasses import asdict, dataclass, field
from typing import Self, TypedDict

from sensegraph.base.display import shown
from sensegraph.base.errors import InputError, StoreError
from sensegraph.graph.languages import ENGLISH

FORMAT_VERSION = 1
"""The version of what is stored for good: the lexicon's tables and the graph in Neo4j."""

WORDNET_30_OFFSETS = "084186901dd8e6f3db68"
"""`Manifest.offsets` of Princeton's WordNet 3.0, which NLTK's counts and translations fit."""

ROOT = "*ROOT*"
"""The virtual ancestor of a part of speech whose taxonomy has several tops. It is no node."""


QUERY_DEPTH = 40
"""The levels that the .cypher files climb. No deeper taxonomy loads, whatever the limits say."""

MARKER = "Sensegraph"
"""The label of the one node that holds the manifest."""

STAMP = "_sensegraph"
"""In Neo4j, the property that marks a node or relationship as ours."""

ADDED = "added"
"""The property that marks a node as the user's. It holds the name of the addition."""

IS_A = ("HYPERNYM", "INSTANCE_HYPERNYM")

CYCLIC_IS_A = "CYCLIC_HYPERNYM"
"""An is-a link that would close a cycle. It is browsed but never measured."""
CROSSING_IS_A = "CROSSING_HYPERNYM"
"""An is-a link between two parts of speech, or between senses. It too is never measured."""

RESERVED_TYPES = (
    *("HAS_SENSE", "IN_SYNSET", "HAS_TRANSLATION", "IN_TRANSLATION"),
    *(CYCLIC_IS_A, CROSSING_IS_A),
)
"""Types that no source may give a relation of its own."""

PARTS_OF_SPEECH = {"n": "noun", "v": "verb", "a": "adjective", "r": "adverb"}

_SATELLITE = ("s", "satellite", "satellites")
_POS_SPELLINGS = {
    **{letter: letter for letter in PARTS_OF_SPEECH},
    **{name: letter for letter, name in PARTS_OF_SPEECH.items()},
    **{f"{name}s": letter for letter, name in PARTS_OF_SPEECH.items()},
    **dict.fromkeys((*_SATELLITE, "j", "adj", "jj", "jjr", "jjs"), "a"),
    **dict.fromkeys(("adv", "rb", "rbr", "rbs"), "r"),
    **dict.fromkeys(("propn", "nn", "nns", "nnp", "nnps"), "n"),
    **dict.fromkeys(("aux", "md", "vb", "vbd", "vbg", "vbn", "vbp", "vbz"), "v"),
}


def word_class(pos: str) -> str:
    """Return the part of speech of a `Synset.pos`, in which satellites count as adjectives."""
    return "a" if pos == "s" else pos


def spelt_pos(text: str) -> str | None:
    """Return `n`, `v`, `a` or `r` for a name, abbreviation, Penn or Universal tag; else None."""
    return _POS_SPELLINGS.get(text.strip().lower())


def read_pos(text: str | None) -> str | None:
    """Return the letter for a `pos` argument, which is `s` if satellites alone are asked for."""
    if text is None:
        return None
    if letter := spelt_pos(text):
        return "s" if text.strip().lower() in _SATELLITE else letter
    raise InputError(
        f"{text!r} is not a part of speech that a wordnet has. Use noun, verb, adjective or "
        "adverb, or a Penn or Universal tag for one of them."
    )


@dataclass(frozen=True, slots=True)
class Relation:
    """A relationship type's familiar names: `(a)-[:TYPE]->(b)` reads "b is a `name` of a"."""

    name: str
    inverse: str
    """What a is to b. The same as `name` if the relation is symmetric."""


RELATIONS = {
    "HYPERNYM": Relation("hypernym", "hyponym"),
    "INSTANCE_HYPERNYM": Relation("instance of", "instance"),
    "PART_MERONYM": Relation("part meronym", "part holonym"),
    "MEMBER_MERONYM": Relation("member meronym", "member holonym"),
    "SUBSTANCE_MERONYM": Relation("substance meronym", "substance holonym"),
    "ENTAILMENT": Relation("entails", "entailed by"),
    "CAUSE": Relation("causes", "caused by"),
    "SIMILAR_TO": Relation("similar to", "similar to"),
    "ATTRIBUTE": Relation("attribute", "attribute"),
    "ANTONYM": Relation("antonym", "antonym"),
    "DERIVATION": Relation("derivationally related", "derivationally related"),
    "PERTAINYM": Relation("pertains to", "pertainym"),
    "PARTICIPLE": Relation("participle of", "participle"),
    "ALSO_SEE": Relation("see also", "see also"),
    "VERB_GROUP": Relation("verb group", "verb group"),
    "TOPIC_DOMAIN": Relation("topic domain", "term in topic"),
    "REGION_DOMAIN": Relation("region domain", "term in region"),
    "USAGE_DOMAIN": Relation("usage domain", "term in usage"),
}

_ROLES = "agent patient result instrument location direction source_direction target_direction"
_MARKED = "feminine masculine young diminutive augmentative metaphor metonym"
_INVERSES = {
    **{role: f"involved_{role}" for role in _ROLES.split()},
    **{kind: f"has_{kind}" for kind in _MARKED.split()},
    **{name: name for name in ("eq_synonym", "ir_synonym", "co_role")},
    **{f"anto_{kind}": f"anto_{kind}" for kind in ("gradable", "simple", "converse")},
    **{f"mero_{kind}": f"holo_{kind}" for kind in ("location", "portion")},
    **{f"{kind}_aspect_ip": f"{kind}_aspect_pi" for kind in ("simple", "secondary")},
    **{f"co_agent_{role}": f"co_{role}_agent" for role in ("patient", "instrument", "result")},
    **{f"co_{role}_instrument": f"co_instrument_{role}" for role in ("patient", "result")},
    "meronym": "holonym",
    "role": "involved",
    "be_in_state": "state_of",
    "subevent": "is_subevent_of",
    "in_manner": "manner_of",
    "restricts": "restricted_by",
    "classifies": "classified_by",
}
OTHER_RELATIONS = {
    name.upper(): Relation(name.replace("_", " "), inverse.replace("_", " "))
    for name, inverse in _INVERSES.items()
}
"""The Global WordNet Association's relations beyond Princeton's, under their WN-LMF names."""


def relationship_type(name: str) -> str:
    """Return a name as a relationship type: `BY_MEANS_OF`, or `Pu000c8RE` for `père`.

    The embedded store parses only ASCII in a type.
    """
    words = "_".join(re.findall(r"[A-Z0-9\xa1-\U000effff]+", name.upper()))[:60]
    return "".join(c if c.isascii() else f"u{ord(c):05x}" for c in words)


def relation(type_: str) -> Relation:
    """Return the names of a relationship type, whether or not it is one of Princeton's."""
    if known := RELATIONS.get(type_) or OTHER_RELATIONS.get(type_):
        return known
    name = re.sub("u([0-9a-f]{5})", lambda code: chr(int(code[1], 16)), type_)
    name = name.lower().replace("_", " ")
    return Relation(name, f"{name} (inverse)")


class LaterFormatError(StoreError):
    """A graph was stored by a later version of sensegraph."""


class Origin(TypedDict):
    """What a graph was loaded from."""

    sources: list[str]
    """Names such as `wordnet`, and absolute paths."""
    lexicons: list[str]
    """The WN-LMF lexicons that were chosen."""
    stamp: str
    """A digest that changes when a file among the sources does."""


@shown("name", "languages", "nodes", "relationships")
@dataclass(frozen=True, slots=True)
class Manifest:
    """The name, size and languages of the wordnet that a store holds."""

    name: str
    """The wordnet's own name, such as `WordNet 3.0`."""
    fingerprint: str
    """A digest of the content; caches are keyed by it."""
    nodes: dict[str, int]
    relationships: dict[str, int]
    depths: dict[str, int]
    """The greatest depth of each part of speech that has a taxonomy."""
    virtual_roots: list[str]
    """The parts of speech whose tops hang under `*ROOT*`."""
    offsets: str
    """A digest of the noun and verb offsets, which tells whose corpus counts fit."""
    oddities: dict[str, int]
    """What was unusual in the source, and how often."""
    language: str = ENGLISH
    """The language of the wordnet's own words and definitions."""
    translations: dict[str, str] = field(default_factory=dict)
    """The other languages that were loaded onto it, each with its credit."""
    id_prefix: str = ""
    """What the source puts before its offsets, such as `oewn-`."""
    stop_words: list[str] = field(default_factory=list)
    """The stop words of its own language, which end a phrase as the English ones do."""
    format: int = FORMAT_VERSION
    base: str | None = None
    """If the user has added to the wordnet, the fingerprint that it has without the additions."""
    origin: Origin | None = field(default=None, compare=False)
    """It is set when the graph is stored, and is no part of the fingerprint."""

    @property
    def languages(self) -> tuple[str, ...]:
        """The codes of all its languages, starting with the wordnet's own."""
        return self.language, *self.translations

    @property
    def has_frames(self) -> bool:
        """Whether PropBank's rolesets and VerbNet's classes were loaded."""
        return "Roleset" in self.nodes

    def to_json(self) -> str:
        return json.dumps({name: its for name, its in asdict(self).items() if its is not None})

    @classmethod
    def from_json(cls, text: str) -> Self:
        fields = json.loads(text)
        if fields["format"] > FORMAT_VERSION:
            raise LaterFormatError(
                f"This graph was stored in format {fields['format']} by a later sensegraph. "
                "Upgrade sensegraph to open it."
            )
        return cls(**fields)
