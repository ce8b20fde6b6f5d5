"""Other languages' words for a wordnet's synsets, such as the Open Multilingual Wordnet's."""

import re
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from unicodedata import normalize

import pandas as pd

from sensegraph.base.errors import DataError, InputError
from sensegraph.base.progress import say
from sensegraph.graph.languages import ENGLISH, language_name
from sensegraph.graph.tables import Tables, edge_table
from sensegraph.graph.text import word_id
from sensegraph.loaders.corpora import corpus
from sensegraph.loaders.user_files.text_files import read_lines
from sensegraph.loaders.wordnets.corpus_counts import counts_fit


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
    """The translation of each `Synset.id`."""

    def of(self, synset: str) -> Translated:
        """Return a synset's translation, which begins empty."""
        return self.synsets.get(synset) or self.synsets.setdefault(synset, Translated())


def with_translations(
    tables: Tables, languages: dict[str, Language], oddities: Counter[str]
) -> Tables:
    """Return `tables` with the languages' `Translation` and `ForeignWord` nodes and links."""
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


EVERY_LANGUAGE = "all"

_ROW = re.compile(r"(?P<offset>\d{8}-[nvasr])\t(?P<kind>[\w:]+)\t(?:\d+\t)?(?P<text>[^\t]*)\s*")
_GAPS = ("GAP!", "PSEUDOGAP!")


def omw_files(codes: Sequence[str]) -> dict[str, list[Path]]:
    """Return the files of each of these languages. Italian has two."""
    files: dict[str, list[Path]] = {}
    if wanted := [code for code in codes if code != ENGLISH]:
        for path in sorted(corpus("omw-1.4").glob("*/wn-data-*.tab"), key=lambda p: (p.name, p)):
            files.setdefault(path.stem.removeprefix("wn-data-"), []).append(path)
    if EVERY_LANGUAGE in wanted:
        return files
    for code in wanted:
        if code not in files:
            listed = ", ".join(f"{its} ({language_name(its)})" for its in files)
            raise InputError(
                f"The Open Multilingual Wordnet has no language {code!r}. "
                f"Choose from {listed}, or {EVERY_LANGUAGE}."
            )
    return {code: files[code] for code in wanted}


def with_omw(tables: Tables, files: Mapping[str, Sequence[Path]]) -> Tables:
    if not counts_fit(tables.manifest):
        raise InputError(
            "The Open Multilingual Wordnet fits only the database files of Princeton's WordNet "
            f"3.0, and this is {tables.manifest.name}. Leave the languages out, or load `wordnet`."
        )
    synsets = tables.nodes["Synset"]
    # Some languages write a satellite's offset with `a`, and some with `s`.
    ids = dict(zip(synsets["offset"].str.replace("-s", "-a"), synsets["id"].tolist(), strict=True))
    languages = {}
    oddities: Counter[str] = Counter()
    for code, paths in files.items():
        say(f"Reading {language_name(code)}")
        languages[code] = language = Language("")
        credits = [read_tab(path, code, ids.get, language, oddities) for path in paths]
        language.credit = "; ".join(credits)
    return with_translations(tables, languages, oddities)


def read_tab(
    path: Path,
    code: str,
    synset_at: Callable[[str], str | None],
    language: Language,
    oddities: Counter[str],
) -> str:
    """Add a tab file's rows to `language`, and return the file's credit.

    `synset_at` returns the synset that has an offset in WordNet 3.0, in which `a` stands for `s`.
    """
    heading, name = "", language_name(code)
    for number, line in enumerate((normalize("NFC", line) for line in read_lines(path)), start=1):
        if not line.strip() or line.startswith("#"):
            heading = line if number == 1 else heading
            continue
        if not (row := _ROW.fullmatch(line)):
            raise DataError(f"{path}, line {number}, is malformed: {line[:60]!r}")
        kind, text = row["kind"].removeprefix(f"{code}:").lower(), row["text"].strip()
        if kind.startswith(f"{ENGLISH}:"):  # the Japanese file repeats Princeton's glosses
            continue
        if not (synset := synset_at(row["offset"].replace("-s", "-a"))):
            oddities[f"{name} rows left out for a synset that the wordnet lacks"] += 1
        elif not text or text in _GAPS:
            oddities[f"{name} rows that say there is no word"] += 1
        elif kind in ("lemma", "lemma:brokenplural", "def", "exe"):
            _add(language.of(synset), kind, text, code)
        else:
            oddities[f"{name} rows of the kind {kind} left out"] += 1
    project, *rest = (part.strip() for part in heading.removeprefix("#").split("\t"))
    return ", ".join(filter(None, [project, *rest[1:]]))


def _add(translated: Translated, kind: str, text: str, code: str) -> None:
    if kind == "def":
        translated.definitions.append(text)
    elif kind == "exe":
        translated.examples.append(text)
    elif kind != "lemma":
        translated.forms.append(text)
    elif code == "cmn" and "+" in text.strip("+"):  # a word and its particle: 循环+的
        translated.lemmas.append(text.replace("+", ""))
        translated.forms.append(text.partition("+")[0])
    else:  # the Hebrew file flags some words with an exclamation mark
        translated.lemmas.append(text.replace("_", " ").strip("!" if code == "heb" else " "))
