"""The rows that a user's additions lay over a wordnet's tables, and taking them off again.

The wordnet's own synsets keep their names, their sense numbers and their information content.
"""

import hashlib
import json
import math
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from graphlib import CycleError, TopologicalSorter
from typing import Any

import pandas as pd
import pyarrow as pa

from sensegraph.base.errors import InputError
from sensegraph.base.progress import first_few
from sensegraph.graph.additions import Addition, AdditionsRecord, NewLink, NewSynset, NewWords
from sensegraph.graph.schema import ADDED, IS_A, PARTS_OF_SPEECH, word_class
from sensegraph.graph.tables import EDGE_COLUMNS, Tables
from sensegraph.graph.text import STOP_WORDS, phrases, word_id
from sensegraph.loaders.additions.anchors import anchored_ids
from sensegraph.loaders.wordnets.assembly import RelationRow
from sensegraph.loaders.wordnets.hierarchy import rank

Node = dict[str, Any]

_LISTS = ("lemmas", "examples", "phrases", "frames", "pronunciations", "bases")


def overlay_of(base: Tables, additions: Sequence[Addition]) -> Tables | None:
    """Return what `Tables.overlaid` takes to apply the additions, or None if there are none."""
    if not additions:
        return None
    builder = _OverlayBuilder(base)
    builder.add(additions)
    return builder.tables(additions)


def without_additions(whole: Tables, record: AdditionsRecord) -> Tables:
    """Return the base's tables, given those of a store that holds the additions among them."""
    if record.base is None:
        return whole
    nodes, edges = {}, whole.edges
    gone = pd.Series(False, edges.index)
    for label, table in whole.nodes.items():
        if ADDED in table:
            for end in ("source", "target"):
                at_added = edges[end].isin(table["id"][table[ADDED].notna()])
                gone |= at_added & (edges[f"{end}_label"] == label)
            table = table[table[ADDED].isna()].drop(columns=ADDED)
        if label in record.base.nodes:
            nodes[label] = table.reset_index(drop=True)
    made = set(map(tuple, record.links))
    near = edges[edges["source"].isin({link[2] for link in made})][EDGE_COLUMNS]
    gone[near.index[[row in made for row in near.itertuples(index=False, name=None)]]] = True
    restored = {
        label: _frame([row | old[row["id"]] for row in _rows(nodes[label], old)], nodes[label])
        for label, old in record.changed.items()
    }
    rest = Tables(record.base, nodes, edges[~gone])
    return rest.overlaid(Tables(record.base, restored, edges.head(0)))


def _rows(table: pd.DataFrame, ids: Iterable[str]) -> list[Node]:
    """Return the nodes that have these ids, as plain values."""
    chosen = table[table["id"].isin(set(ids))]
    rows: list[Node] = pa.Table.from_pandas(chosen, preserve_index=False).to_pylist()
    return rows


def _frame(rows: list[Node], like: pd.DataFrame) -> pd.DataFrame:
    """Return nodes as a table that has every column of `like`."""
    names = dict.fromkeys([*map(str, like), *(name for row in rows for name in row)])
    columns = {}
    for name in names:
        if name in _LISTS or (name in like and _holds_lists(like[name])):
            columns[name] = pd.Series([row.get(name) or [] for row in rows], dtype=object)
        else:
            kind: Any = like[name].dtype if name in like and len(like) else None
            kind = kind or ("int64" if name in ("count", "number") else "str")
            columns[name] = pd.Series([row.get(name) for row in rows], dtype=kind)
    return pd.DataFrame(columns)


def _holds_lists(column: "pd.Series[Any]") -> bool:
    return bool(len(column)) and isinstance(column.iloc[0], list)


def _joined(old: Iterable[str], new: Iterable[str]) -> list[str]:
    return list(dict.fromkeys(filter(None, [*old, *new])))


class _OverlayBuilder:
    def __init__(self, base: Tables) -> None:
        self._base, self._manifest = base, base.manifest
        self._nodes: dict[str, dict[str, Node]] = {}
        """The nodes that have been read from the base or made, by label and id."""
        self._changed: dict[str, dict[str, Node]] = {}
        self._edges: dict[RelationRow, None] = {}
        self._ids: dict[str, str] = {}
        """The `Synset.id` for each key."""
        self._senses: dict[str, dict[str, str]] = {}
        """For each synset that has been read or made, the id of each word's sense."""
        self._numbers: Counter[tuple[str, str]] = Counter()
        self._places: dict[str, str] = {}
        """What a message calls each added synset."""
        self._name = ""
        """The addition that is being applied."""

    def add(self, additions: Sequence[Addition]) -> None:
        for addition in additions:
            self._ids |= anchored_ids(self._base, addition)
        self._read_what_is_touched(additions)
        for addition in additions:
            self._name = addition.name
            for synset in addition.synsets:
                self._add_synset(synset)
        for addition in additions:
            self._name = addition.name
            if lost := addition.named_keys() - self._ids.keys() - addition.anchors.keys():
                raise _orphans(addition, lost)
            for words in addition.words:
                if words.synset in self._ids:
                    self._add_words(words, addition.credit)
        for addition in additions:
            for link in addition.links:
                self._add_link(link)
        self._drop_known_edges()
        self._rank()

    # Reading the base. Each reading passes over a whole table, so there are few.

    def _read(self, label: str, ids: Iterable[str]) -> dict[str, Node]:
        known = self._nodes.setdefault(label, {})
        if label in self._base.nodes and (wanted := set(ids) - known.keys()):
            known |= {row["id"]: row for row in _rows(self._base.nodes[label], wanted)}
        return known

    def _pairs(self, type_: str, end: str, ids: Iterable[str]) -> list[tuple[str, str]]:
        """Return the source and target of the base's relationships with one of `ids` at an end."""
        edges = self._base.edges
        edges = edges[edges[end].isin(set(ids)) & (edges["type"] == type_)]
        return list(zip(edges["source"].tolist(), edges["target"].tolist(), strict=True))

    def _read_what_is_touched(self, additions: Sequence[Addition]) -> None:
        own = self._manifest.language
        given = [words for addition in additions for words in addition.words]
        synsets = [synset for addition in additions for synset in addition.synsets]
        lemmas = [*(its.lemmas for its in synsets), *(w.lemmas for w in given if w.language == own)]
        spelt = {word_id(lemma) for some in lemmas for lemma in some}
        owners = {sense: word for word, sense in self._pairs("HAS_SENSE", "source", spelt)}
        homes = dict(self._pairs("IN_SYNSET", "source", owners))
        members = self._pairs("IN_SYNSET", "target", self._ids.values())
        senses = self._read("Sense", [*owners, *(sense for sense, _ in members)])
        read = self._read("Synset", [*homes.values(), *self._ids.values()])
        self._read("Word", spelt)
        for sense, word in owners.items():
            entry = word, word_class(read[homes[sense]]["pos"])
            self._numbers[entry] = max(self._numbers[entry], senses[sense]["number"])
        for sense, synset in members:
            self._senses.setdefault(synset, {})[word_id(senses[sense]["lemma"])] = sense
        forms = {word_id(form) for its in given if its.language == own for form in its.forms}
        self._read("Inflection", (f"{form}#{pos}" for form in forms for pos in PARTS_OF_SPEECH))
        foreign = [its for its in given if its.language != own]
        self._read("Translation", (f"{self._ids.get(w.synset)}@{w.language}" for w in foreign))
        self._read(
            "ForeignWord",
            (f"{word_id(text)}@{w.language}" for w in foreign for text in (*w.lemmas, *w.forms)),
        )
        table = self._base.nodes["Synset"]
        self._taken = set(table["id"].tolist() if synsets else ())
        clashes = table["offset"][table["offset"].isin({its.key for its in synsets})].tolist()
        clashes += [key for key, n in Counter(its.key for its in synsets).items() if n > 1]
        if clashes:
            raise InputError(
                f"An added synset has the id {clashes[0]!r}, and so has another in "
                f"{self._manifest.name} or in your additions. Nothing was changed. Give it "
                "another id, or take its file out with `sensegraph additions remove`."
            )

    # Making nodes and relationships

    def _node(self, label: str, id_: str, **properties: object) -> Node:
        """Return the node that has this id. If there is none, it is made with the `properties`."""
        made = {"id": id_, **properties, ADDED: self._name}
        return self._nodes.setdefault(label, {}).setdefault(id_, made)

    def _set(self, label: str, node: Node, **values: object) -> None:
        for name, value in values.items():
            if node.get(name) != value and ADDED not in node:
                old = self._changed.setdefault(label, {}).setdefault(node["id"], {})
                old.setdefault(name, node.get(name))
            node[name] = value

    def _join(self, *row: str) -> None:
        self._edges[RelationRow(*row)] = None

    def _add_synset(self, new: NewSynset) -> None:
        first = new.lemmas[0] if new.lemmas else new.key
        number = self._numbers[word_id(first), word_class(new.pos)] + 1
        stem = f"{'_'.join(first.lower().split())}.{new.pos}"
        while (id_ := f"{stem}.{number:02d}") in self._taken:
            number += 1
        self._taken.add(id_)
        self._ids[new.key] = id_
        self._places[id_] = f"{first!r} ({self._name}{f', row {new.row}' * bool(new.row)})"
        blank = {"lemmas": [], "definition": "", "examples": [], "lexfile": "", "phrases": []}
        synset = self._node("Synset", id_, offset=new.key, pos=new.pos, **blank)
        if new.ili:
            synset["ili"] = new.ili
        own = self._manifest.language
        self._add_words(NewWords(new.key, own, new.lemmas, [], [new.definition], new.examples), "")

    def _add_words(self, words: NewWords, credit: str) -> None:
        synset = self._nodes["Synset"][self._ids[words.synset]]
        if words.language != self._manifest.language:
            self._add_translation(synset["id"], words, credit)
            return
        pos, senses = word_class(synset["pos"]), self._senses.setdefault(synset["id"], {})
        for lemma in words.lemmas:
            if (word := word_id(lemma)) in senses:
                continue
            # Its key must be the same in every edition, and unlike any of Princeton's.
            mark = hashlib.sha256(words.synset.encode()).hexdigest()[:10]
            key = senses[word] = f"{word.replace(' ', '_')}%{'nvar'.index(pos) + 1}:99:00:{mark}:"
            self._numbers[word, pos] += 1
            self._node("Word", word)
            self._node("Sense", key, lemma=lemma, number=self._numbers[word, pos], count=0)
            self._join("HAS_SENSE", "Word", word, "Sense", key)
            self._join("IN_SYNSET", "Sense", key, "Synset", synset["id"])
            self._set("Synset", synset, lemmas=[*synset["lemmas"], lemma])
        for form in map(word_id, words.forms):
            node = self._node("Inflection", f"{form}#{pos}", form=form, pos=pos, bases=[])
            self._set("Inflection", node, bases=_joined(node["bases"], [word_id(words.lemmas[0])]))
        if self._add_texts("Synset", synset, words):
            stop_words = STOP_WORDS.union(self._manifest.stop_words)
            self._set("Synset", synset, phrases=phrases(synset["definition"], stop_words))

    def _add_texts(self, label: str, node: Node, words: NewWords) -> bool:
        """Give a node more definitions and examples, and return whether its definition changed."""
        new = [text for text in words.definitions if text not in node["definition"]]
        definition = "; ".join(_joined([node["definition"]], new))
        self._set(label, node, definition=definition)
        if words.examples:
            self._set(label, node, examples=_joined(node["examples"], words.examples))
        return bool(new)

    def _add_translation(self, synset: str, words: NewWords, credit: str) -> None:
        code, credits = words.language, self._manifest.translations
        if (credit := credit or self._name) not in credits.get(code, ""):
            both = "; ".join(_joined([credits.get(code, "")], [credit]))
            self._manifest = replace(self._manifest, translations=credits | {code: both})
        senses = self._senses.get(synset, {}).values()
        count = sum(self._nodes["Sense"][sense]["count"] for sense in senses)
        blank = {"lemmas": [], "definition": "", "examples": []}
        node = self._node("Translation", f"{synset}@{code}", language=code, **blank, count=count)
        self._set("Translation", node, lemmas=_joined(node["lemmas"], words.lemmas))
        self._add_texts("Translation", node, words)
        self._join("HAS_TRANSLATION", "Synset", synset, "Translation", node["id"])
        for word in filter(None, map(word_id, [*words.lemmas, *words.forms])):
            self._node("ForeignWord", f"{word}@{code}", word=word, language=code)
            self._join("IN_TRANSLATION", "ForeignWord", f"{word}@{code}", "Translation", node["id"])

    def _add_link(self, link: NewLink) -> None:
        def end(key: str, word: str) -> tuple[str, str]:
            sense = self._senses.get(self._ids[key], {}).get(word)
            return ("Sense", sense) if sense else ("Synset", self._ids[key])

        source, target = end(link.source, link.source_word), end(link.target, link.target_word)
        self._join(link.type, *source, *target)

    def _is_added(self, label: str, id_: str) -> bool:
        return ADDED in self._nodes[label][id_]

    def _edges_between_old_nodes(self) -> list[RelationRow]:
        return [e for e in self._edges if not (self._is_added(*e[1:3]) or self._is_added(*e[3:]))]

    def _drop_known_edges(self) -> None:
        if sources := {edge.source for edge in self._edges_between_old_nodes()}:
            known = self._base.edges[self._base.edges["source"].isin(sources)][EDGE_COLUMNS]
            for row in known.itertuples(index=False, name=None):
                self._edges.pop(RelationRow(*row), None)

    # Depth and information content

    def _rank(self) -> None:
        synsets = self._nodes["Synset"]
        links = [edge for edge in self._edges if edge.type in IS_A]
        parents: dict[str, list[str]] = {id_: [] for id_ in self._places}
        for link in links:
            ends = [synsets.get(end, {}).get("pos", "") for end in (link.source, link.target)]
            if "" in ends or len(set(map(word_class, ends))) > 1:
                raise InputError(
                    f"{self._place(link.source)} cannot be under {self._place(link.target)}: a "
                    "hypernym joins two synsets of one part of speech. Nothing was changed."
                )
            parents.setdefault(link.source, []).append(link.target)
        order = [id_ for id_ in self._downward(parents) if id_ in self._places]
        for id_ in order:
            synsets[id_]["lexfile"] = next((synsets[up]["lexfile"] for up in parents[id_]), "")
        ranked = self._manifest.depths
        if len(parents) > len(order) or any(
            bool(parents[id_]) != (word_class(synsets[id_]["pos"]) in ranked) for id_ in order
        ):
            self._rank_all(links)
        elif links:
            self._rank_added([id_ for id_ in order if parents[id_]], parents, links)

    def _place(self, synset: str) -> str:
        return self._places.get(synset, synset)

    def _downward(self, parents: dict[str, list[str]]) -> list[str]:
        """Return the synsets with each after its parents, or refuse a cycle."""
        try:
            return list(TopologicalSorter(parents).static_order())
        except CycleError as error:
            raise cycle_error([self._place(id_) for id_ in error.args[1]]) from None

    def _is_a_with(self, links: list[RelationRow]) -> pd.DataFrame:
        own = self._base.edges[self._base.edges["type"].isin(IS_A)]
        return pd.concat([own, pd.DataFrame(links, columns=EDGE_COLUMNS)], ignore_index=True)

    def _rank_added(
        self, order: list[str], parents: dict[str, list[str]], links: list[RelationRow]
    ) -> None:
        """Rank synsets that only hang below the wordnet's, whose own values stay as they are.

        Each takes from its parent the share that it would have had, counted once like the rest.
        """
        synsets, table = self._nodes["Synset"], self._base.nodes["Synset"]
        self._refuse_tangles(order, self._is_a_with(links))
        above: dict[str, set[str]] = {}
        for id_ in order:
            above[id_] = {id_}.union(*(above.get(parent, ()) for parent in parents[id_]))
        counts = Counter(id_ for ancestors in above.values() for id_ in ancestors)
        rarest = table.groupby(table["pos"].replace("s", "a"))["ic"].max().to_dict()
        depths = dict(self._manifest.depths)
        for id_ in order:
            synset, pos = synsets[id_], word_class(synsets[id_]["pos"])
            synset["depth"] = 1 + max(synsets[parent]["depth"] for parent in parents[id_])
            ic = max(synsets[parent]["ic"] for parent in parents[id_])
            synset["ic"] = ic + math.log1p(math.exp(rarest[pos] - ic) / counts[id_])
            depths[pos] = max(depths[pos], synset["depth"])
        self._manifest = replace(self._manifest, depths=depths)

    def _refuse_tangles(self, added: list[str], links: pd.DataFrame) -> None:
        """Hold the added synsets and their ancestors to the limits of any taxonomy."""
        reached, last = set(added), set(added)
        while last := set(links["target"][links["source"].isin(last)].tolist()) - reached:
            reached |= last
        part = pd.DataFrame({"id": sorted(reached), "pos": "n"})
        part["offset"] = part["id"].map(self._place)
        within = links[links["source"].isin(reached)].reset_index(drop=True)
        rank(part, pd.Series(0, part.index), within, Counter())

    def _rank_all(self, new_links: list[RelationRow]) -> None:
        """Rank the whole taxonomy again, as there is a new top or a synset has a new parent."""
        names = ["id", "offset", "pos", "depth", "ic"]
        added = pd.DataFrame([self._nodes["Synset"][id_] for id_ in self._places], columns=names)
        table = pd.concat([self._base.nodes["Synset"][names], added[names[:3]]], ignore_index=True)
        before, links = table.copy(), self._is_a_with(new_links)
        members = self._base.edges[self._base.edges["type"] == "IN_SYNSET"]
        tagged = self._base.nodes["Sense"].set_index("id")["count"].reindex(members["source"])
        counts = tagged.groupby(members["target"].to_numpy()).sum().reindex(table["id"])
        depths, virtual_roots = rank(table, counts.fillna(0), links, Counter())
        if not links["type"].isin(IS_A).all():
            pairs = zip(links["source"].tolist(), links["target"].tolist(), strict=True)
            parents: dict[str, list[str]] = {}
            for child, parent in pairs:
                parents.setdefault(child, []).append(parent)
            self._downward(parents)
        moved = table[
            table["depth"].notna() & before["ic"].ne(table["ic"]) | _deeper(before, table)
        ]
        synsets = self._read("Synset", moved["id"].tolist())
        for id_, depth, ic in moved[["id", "depth", "ic"]].itertuples(index=False, name=None):
            self._set("Synset", synsets[id_], depth=int(depth), ic=float(ic))
        self._manifest = replace(self._manifest, depths=depths, virtual_roots=virtual_roots)

    # The result

    def tables(self, additions: Sequence[Addition]) -> Tables:
        base, nodes, sizes = self._base, {}, dict(self._base.manifest.nodes)
        for label in dict.fromkeys([*base.nodes, *self._nodes]):
            rows = list(self._own_rows(label))
            if rows or label in base.nodes:
                nodes[label] = _frame(rows, base.nodes.get(label, pd.DataFrame()))
                sizes[label] = sizes.get(label, 0) + sum(ADDED in row for row in rows)
        types = Counter(base.manifest.relationships) + Counter(edge.type for edge in self._edges)
        said = json.dumps([base.manifest.fingerprint, *(its.as_plain() for its in additions)])
        manifest = replace(
            self._manifest,
            fingerprint=hashlib.sha256(said.encode()).hexdigest()[:20],
            base=base.manifest.fingerprint,
            nodes=sizes,
            relationships=dict(types),
        )
        links = [list(edge) for edge in self._edges_between_old_nodes()]
        record = AdditionsRecord(list(additions), base.manifest, self._changed, links)
        edges = pd.DataFrame(list(self._edges), columns=EDGE_COLUMNS, dtype="str")
        return Tables(manifest, nodes, edges, record.to_json())

    def _own_rows(self, label: str) -> Iterator[Node]:
        changed = self._changed.get(label, {})
        nodes = self._nodes.get(label, {})
        return (node for id_, node in nodes.items() if ADDED in node or id_ in changed)


def _deeper(before: pd.DataFrame, after: pd.DataFrame) -> "pd.Series[bool]":
    return before["depth"].fillna(0).ne(after["depth"].fillna(0)).astype(bool)


def cycle_error(downward: Sequence[str]) -> InputError:
    """Return the error for a cycle, whose members are given with the first again at the end."""
    members = list(reversed(downward))
    shown = members if len(members) < 10 else [*members[:6], "...", *members[-2:]]
    return InputError(
        f"The parents form a cycle: {' is under '.join(shown)}. Nothing was changed. "
        "Give one of them another parent."
    )


def _orphans(addition: Addition, lost: set[str]) -> InputError:
    needing = {link.source for link in addition.links if link.target in lost}
    terms = [repr(its.lemmas[0]) for its in addition.synsets if its.key in needing and its.lemmas]
    return InputError(
        f"{addition.name} builds on terms that would go{f': see {first_few(terms)}' * bool(terms)}."
        f" Nothing was changed. First run `sensegraph additions remove {addition.name}`."
    )
