"""From what a reader found in a wordnet to the graph's tables, with all that is derived."""

import hashlib
from collections import Counter
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np
import pandas as pd

from sensegraph.graph import taxonomy
from sensegraph.graph.errors import DataError
from sensegraph.graph.schema import IS_A, Manifest, word_class
from sensegraph.graph.tables import EDGE_COLUMNS, Tables
from sensegraph.graph.text import phrases, word_id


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


class Link(NamedTuple):
    """A relation between two synsets or senses, in the direction in which it is stored."""

    type: str
    source_label: str
    source: str
    target_label: str
    target: str


@dataclass
class Reading:
    """A wordnet as its reader found it."""

    name: str
    synsets: list[SynsetRow] = field(default_factory=list)
    senses: list[SenseRow] = field(default_factory=list)
    links: list[Link] = field(default_factory=list)
    inflections: list[tuple[str, str, str]] = field(default_factory=list)
    """Irregular forms: (form, part of speech, base)."""
    oddities: Counter[str] = field(default_factory=Counter)


def assemble(reading: Reading) -> Tables:
    if not reading.synsets:
        raise DataError(f"{reading.name} holds no synsets.")
    synsets = pd.DataFrame(reading.synsets)
    senses = pd.DataFrame(reading.senses, columns=SenseRow._fields)
    senses = senses.rename(columns={"tag_count": "count"})
    links = pd.DataFrame(reading.links, columns=EDGE_COLUMNS).drop_duplicates()
    words = senses["lemma"].map(word_id)

    classes = synsets["pos"].map(word_class)
    depths, virtual_roots = _add_depth_and_ic(synsets, classes, senses, links)
    synsets["phrases"] = synsets["definition"].map(phrases)

    edges = [
        _edges("HAS_SENSE", "Word", words, "Sense", senses["id"]),
        _edges("IN_SYNSET", "Sense", senses["id"], "Synset", senses["synset"]),
        links,
    ]
    nodes = {
        "Synset": synsets,
        "Sense": senses.drop(columns="synset"),
        "Word": pd.DataFrame({"id": words.drop_duplicates().sort_values(ignore_index=True)}),
        "Inflection": _inflections(reading.inflections),
    }
    offsets = " ".join(sorted(synsets["offset"][classes.isin(["n", "v"])]))
    manifest = Manifest(
        name=reading.name,
        fingerprint="",
        nodes={},
        relationships={},
        depths=depths,
        virtual_roots=virtual_roots,
        offsets=hashlib.sha256(offsets.encode()).hexdigest()[:20],
        oddities=dict(+reading.oddities),
    )
    return Tables(manifest, nodes, pd.concat(edges, ignore_index=True)).sealed()


def _edges(*columns: "str | pd.Series[str]") -> pd.DataFrame:
    return pd.DataFrame(dict(zip(EDGE_COLUMNS, columns, strict=True)))


def _inflections(forms: list[tuple[str, str, str]]) -> pd.DataFrame:
    bases: dict[tuple[str, str], dict[str, None]] = {}
    for form, pos, base in forms:
        bases.setdefault((word_id(form), pos), {})[word_id(base)] = None
    rows = [(f"{form}#{pos}", form, pos, list(found)) for (form, pos), found in bases.items()]
    return pd.DataFrame(rows, columns=["id", "form", "pos", "bases"])


def _add_depth_and_ic(
    synsets: pd.DataFrame, classes: "pd.Series[str]", senses: pd.DataFrame, links: pd.DataFrame
) -> tuple[dict[str, int], list[str]]:
    """Returns each taxonomy's greatest depth, and which taxonomies have a virtual root."""
    ids = pd.Index(synsets["id"])
    is_a = links[links["type"].isin(IS_A)]
    children, parents = (ids.get_indexer(pd.Index(is_a[end])) for end in ("source", "target"))
    try:
        closure = taxonomy.closure(len(ids), children, parents)
    except taxonomy.TooDeepError as error:
        raise DataError(f"{error} Look above {ids[error.synset]}.") from error

    ranked = sorted({"n", "v"} & set(classes.iloc[children]))
    tops = classes[closure.levels == 1].value_counts()
    virtual_roots = [pos for pos in ranked if pos == "v" or tops[pos] > 1]
    in_taxonomy = classes.isin(ranked)
    depth = pd.Series(closure.levels + classes.isin(virtual_roots).to_numpy(), dtype="Int64")
    synsets["depth"] = depth.where(in_taxonomy)

    tagged = senses.groupby("synset")["count"].sum().reindex(ids, fill_value=0)
    counts = np.asarray(tagged, dtype=float) + 1
    ic = taxonomy.information_content(closure.steps, counts, pd.factorize(classes)[0])
    synsets["ic"] = pd.Series(ic).where(in_taxonomy)
    return {pos: int(depth[classes == pos].max()) for pos in ranked}, virtual_roots
