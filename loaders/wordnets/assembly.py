"""From what a reader found in a wordnet to the graph's tables, with all that is derived."""

import hashlib
from collections import Counter
from dataclasses import dataclass, field
from typing import Any, NamedTuple

import pandas as pd

from sensegraph import limits
from sensegraph.base.errors import DataError
from sensegraph.graph.languages import ENGLISH
from sensegraph.graph.schema import Manifest
from sensegraph.graph.tables import EDGE_COLUMNS, Tables, edge_table
from sensegraph.graph.text import STOP_WORDS, common_words, phrases, word_id
from sensegraph.loaders.wordnets.hierarchy import rank
from sensegraph.loaders.wordnets.translations import Language, with_translations


class SynsetRow(NamedTuple):
    id: str
    offset: str
    pos: str
    lemmas: list[str]
    definition: str
    examples: list[str]
    lexfile: str


class SenseRow(NamedTuple):
    id: str
    lemma: str
    number: int
    tag_count: int
    frames: list[str]
    synset: str


class RelationRow(NamedTuple):
    """A relation between two synsets or senses, in the direction in which it is stored."""

    type: str
    source_label: str
    source: str
    target_label: str
    target: str


@dataclass
class SourceWordnet:
    """A wordnet as its reader found it."""

    name: str
    synsets: list[SynsetRow] = field(default_factory=list)
    senses: list[SenseRow] = field(default_factory=list)
    links: list[RelationRow] = field(default_factory=list)
    inflections: list[tuple[str, str, str]] = field(default_factory=list)
    """Irregular forms: (form, part of speech, base)."""
    oddities: Counter[str] = field(default_factory=Counter)
    language: str = ENGLISH
    id_prefix: str = ""
    properties: dict[str, dict[str, str]] = field(default_factory=dict)
    """Further properties that some synsets have: by name, then by `Synset.id`."""
    pronunciations: dict[str, list[str]] = field(default_factory=dict)
    """The pronunciations of each `Sense.id`."""
    languages: dict[str, Language] = field(default_factory=dict)


def assemble(wordnet: SourceWordnet) -> Tables:
    """Return the graph's tables, with the words, depths and information content derived."""
    if not wordnet.synsets:
        raise DataError(f"{wordnet.name} holds no synsets.")
    synsets = pd.DataFrame(wordnet.synsets)
    senses = pd.DataFrame(wordnet.senses, columns=SenseRow._fields)
    senses = senses.rename(columns={"tag_count": "count"})
    if said := wordnet.pronunciations:
        senses["pronunciations"] = senses["id"].map(lambda id_: said.get(id_, []))
    links = pd.DataFrame(wordnet.links, columns=EDGE_COLUMNS).drop_duplicates()
    words = senses["lemma"].map(word_id)

    oddities = wordnet.oddities.copy()
    tagged = senses.groupby("synset")["count"].sum().reindex(synsets["id"])
    depths, virtual_roots = rank(synsets, tagged.fillna(0), links, oddities)
    definitions = [text for text in synsets["definition"].tolist() if text]
    stop_words = [] if wordnet.language == ENGLISH else common_words(definitions)
    synsets["phrases"] = _phrases(synsets["definition"], STOP_WORDS.union(stop_words))
    for name, values in wordnet.properties.items():
        synsets[name] = synsets["id"].map(values)
    oddities["synsets without a word"] = int(tagged.isna().sum())
    oddities["synsets without a definition"] = int((synsets["definition"] == "").sum())
    oddities["senses, and no tag counts"] = 0 if tagged.any() else len(senses)
    oddities["synsets, and no relations"] = 0 if len(links) else len(synsets)

    edges = [
        edge_table("HAS_SENSE", "Word", words, "Sense", senses["id"]),
        edge_table("IN_SYNSET", "Sense", senses["id"], "Synset", senses["synset"]),
        links.drop_duplicates() if any(oddities.values()) else links,  # `rank` may merge two types
    ]
    nodes = {
        "Synset": synsets,
        "Sense": senses.drop(columns="synset"),
        "Word": pd.DataFrame({"id": words.drop_duplicates().sort_values(ignore_index=True)}),
        "Inflection": _inflections(wordnet.inflections),
    }
    offsets = " ".join(sorted(synsets["offset"][synsets["pos"].isin(["n", "v"])]))
    manifest = Manifest(
        name=wordnet.name,
        fingerprint="",
        nodes={},
        relationships={},
        depths=depths,
        virtual_roots=virtual_roots,
        offsets=hashlib.sha256(offsets.encode()).hexdigest()[:20],
        oddities=dict(sorted((+oddities).items())),
        language=wordnet.language,
        id_prefix=wordnet.id_prefix,
        stop_words=stop_words,
    )
    tables = Tables(manifest, nodes, pd.concat(edges, ignore_index=True))
    if wordnet.languages:
        tables = with_translations(tables, wordnet.languages, Counter())
    _check_ids(tables)
    return tables if wordnet.languages else tables.sealed()


def _phrases(definitions: "pd.Series[str]", stop_words: frozenset[str]) -> "pd.Series[Any]":
    once: dict[str, str] = {}  # three in four are repeats, which then take no memory
    return definitions.map(lambda text: [once.setdefault(p, p) for p in phrases(text, stop_words)])


def _check_ids(tables: Tables) -> None:
    """Refuse a repeated or overlong id, on which a load into Neo4j would fail half-way."""
    for label, table in tables.nodes.items():
        for column in table.columns.intersection(["id", "offset"]):
            ids = table[column].astype(str)
            for fault, found in (
                ("is there twice", ids.duplicated()),
                (
                    f"is over {limits.LONGEST_ID:,} characters long",
                    ids.str.len() > limits.LONGEST_ID,
                ),
            ):
                if found.any():
                    first = ids[found].iloc[0][:60]
                    raise DataError(f"The {label.lower()} {first!r} {fault}. Correct the source.")


def _inflections(forms: list[tuple[str, str, str]]) -> pd.DataFrame:
    bases: dict[tuple[str, str], dict[str, None]] = {}
    for form, pos, base in forms:
        bases.setdefault((word_id(form), pos), {})[word_id(base)] = None
    rows = [(f"{form}#{pos}", form, pos, list(found)) for (form, pos), found in bases.items()]
    return pd.DataFrame(rows, columns=["id", "form", "pos", "bases"])
