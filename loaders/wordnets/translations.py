"""Other languages' words for a wordnet's synsets, as tables."""

from collections import Counter
from dataclasses import dataclass, field, replace

import pandas as pd

from sensegraph.graph.tables import Tables, edge_table
from sensegraph.graph.text import word_id


@dataclass(slots=True)
class Translated:
    """One synset in one language."""

    lemmas: list[str] = field(default_factory=list)
    forms: list[str] = field(default_factory=list)
    """Other spellings and inflections, which are searched but not shown."""
    definitions: list[str] = field(default_factory=list)
    examples: list[str] = field(default_factory=list)


@dataclass
class Language:
    credit: str
    """Who made its wordnet, and under what licence."""
    synsets: dict[str, Translated] = field(default_factory=dict)
    """By `Synset.id`."""

    def of(self, synset: str) -> Translated:
        return self.synsets.get(synset) or self.synsets.setdefault(synset, Translated())


def with_translations(
    tables: Tables, languages: dict[str, Language], oddities: Counter[str]
) -> Tables:
    """`tables` with a `Translation` for each synset in each language, and their `ForeignWord`s."""
    members = tables.edges[tables.edges["type"] == "IN_SYNSET"]
    tagged = tables.nodes["Sense"].set_index("id")["count"].reindex(members["source"])
    counts = tagged.groupby(members["target"].to_numpy()).sum().to_dict()
    rows, spellings = [], []
    for code, language in languages.items():
        for synset, found in language.synsets.items():
            id_ = f"{synset}@{code}"
            lemmas, parts, examples = (
                list(dict.fromkeys(texts))
                for texts in (found.lemmas, found.definitions, found.examples)
            )
            count = counts.get(synset, 0)
            rows.append((id_, code, lemmas, "; ".join(parts), examples, count, synset))
            words = dict.fromkeys(map(word_id, [*lemmas, *found.forms]))
            spellings += [(f"{word}@{code}", word, code, id_) for word in words if word]
    columns = ["id", "language", "lemmas", "definition", "examples", "count", "synset"]
    translations = pd.DataFrame(rows, columns=columns)
    uses = pd.DataFrame(spellings, columns=["id", "word", "language", "translation"])
    nodes = {
        "Translation": translations.drop(columns="synset"),
        "ForeignWord": uses.drop(columns="translation").drop_duplicates(ignore_index=True),
    }
    edges = [
        tables.edges,
        edge_table(
            "HAS_TRANSLATION", "Synset", translations["synset"], "Translation", translations["id"]
        ),
        edge_table("IN_TRANSLATION", "ForeignWord", uses["id"], "Translation", uses["translation"]),
    ]
    manifest = replace(
        tables.manifest,
        translations={code: language.credit for code, language in languages.items()},
        oddities=tables.manifest.oddities | +oddities,
    )
    return Tables(manifest, tables.nodes | nodes, pd.concat(edges, ignore_index=True)).sealed()
