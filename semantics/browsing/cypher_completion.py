"""What can be typed next in a query: keywords, functions, the schema's names and the ids."""

import re
from bisect import bisect_left
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from functools import cached_property
from typing import Any, NamedTuple, cast

import numpy as np

from sensegraph.base.errors import QueryError
from sensegraph.graph.console.kglite_rewriter.functions import FUNCTIONS
from sensegraph.graph.console.names import Labels, QueryNames, UsedName
from sensegraph.graph.console.overview import Schema
from sensegraph.graph.console.tokens import CypherToken, tokenize
from sensegraph.graph.index.columns import Texts
from sensegraph.graph.store import Store
from sensegraph.graph.text import word_id
from sensegraph.semantics.similarity.blocks import BLOCK_MEASURES, measure_block

KEYWORDS = (
    *("MATCH", "WHERE", "RETURN", "WITH", "ORDER BY", "LIMIT", "OPTIONAL MATCH", "UNWIND", "AS"),
    *("AND", "OR", "NOT", "IN", "DISTINCT", "DESC", "ASC", "SKIP", "UNION", "ALL", "CALL", "CASE"),
    *("WHEN", "THEN", "ELSE", "END", "STARTS WITH", "ENDS WITH", "CONTAINS", "IS NULL", "XOR"),
    *("IS NOT NULL", "EXISTS", "COUNT", "COLLECT", "SHORTEST", "YIELD", "EXPLAIN"),
    *("true", "false", "null"),
)
"""The keywords of queries that read, commonest first."""
_FUNCTIONS = (
    *("count", "collect", "min", "max", "sum", "avg", "stDev", "stDevP", "percentileCont"),
    *("percentileDisc", "shortestPath", "allShortestPaths", "reduce", "all", "any", "none"),
    *("single", "exists", *sorted(FUNCTIONS)),
)
_PROCEDURES = ("db.labels", "db.relationshipTypes", "db.propertyKeys", "db.schema.visualization")
_BEFORE_ID = {":", "=", "<>", "IN", "[", ",", "STARTS", "WITH"}
_CARET = "x"
"""Stands for what is about to be typed, so that the last token is always the one to complete."""
_MOST = 30
_MOST_IDS = 12


class Completion(NamedTuple):
    """One thing that can be typed at the end of a text."""

    name: str
    kind: str
    """`keyword`, `function`, `variable`, `label`, `type`, `property`, `id` or `measure`."""
    about: str
    """A definition, or what else helps to choose."""
    typed: str
    """The end of the text, which `text` replaces."""
    text: str


class Completer:
    """Completes queries on one store."""

    def __init__(self, store: Store, schema: Schema) -> None:
        self._store, self._schema = store, schema
        self._ends: dict[str, tuple[Labels, Labels]] = {}
        for kind in schema.relationships:
            starts, ends = self._ends.get(kind.type, (frozenset(), frozenset()))
            self._ends[kind.type] = starts | {kind.start}, ends | {kind.end}

    def completions(self, text: str) -> list[Completion]:
        """Return what can follow or finish the last word of `text`, the likeliest first."""
        tokens = _tokens_to_caret(text)
        if not tokens:
            return []
        last, names = tokens[-2], QueryNames(tokens, self._ends)
        use, typed = names.used[-1] if names.used else None, text[last.start :]
        if last.kind == "string":
            return list(self._ids(use, tokens, typed)) if use and use.token.value == "id" else []
        if use and use.token is last:
            return _fitting(self._schema_names(use, typed), last.value[:-1])
        if last.kind != "word":
            return []
        if call := re.search(r"\bCALL\s+([\w.]*)\Z", text[-60:], re.IGNORECASE):
            procedures = (Completion(p, "function", "", call[1], f"{p}()") for p in _PROCEDURES)
            return _fitting([*self._blocks(call[0]), *procedures], call[1])
        if tokens[-3:-2] and tokens[-3].key in (".", "AS"):
            return []
        variables = {name: its for name, its in names.variables.items() if name != last.value}
        words = [
            *(
                Completion(name, "variable", " or ".join(sorted(labels or ())), typed, _name(name))
                for name, labels in variables.items()
            ),
            *(Completion(word, "keyword", "", typed, word) for word in KEYWORDS),
            *(Completion(f, "function", "", typed, f"{f}(") for f in dict.fromkeys(_FUNCTIONS)),
            *self._blocks(typed),
        ]
        return [word for word in words if word.name.lower().startswith(typed.lower())][:_MOST]

    def _blocks(self, typed: str) -> Iterator[Completion]:
        for measure in BLOCK_MEASURES:
            block = measure_block(self._store, measure)
            about = f"{measure.title} of the synsets a and b"
            yield Completion(measure.name, "measure", about, typed, f"{block}\n")

    def _schema_names(self, use: UsedName, typed: str) -> Iterator[Completion]:
        found: dict[tuple[str, str], list[str]] = {}
        for node in self._schema.labels:
            if "label" in use.kind:
                found[node.label, "label"] = [f"{node.count:,} nodes"]
            elif use.kind == "property" and (not use.owners or node.label in use.owners):
                for name in node.properties:
                    found.setdefault((name, "property"), []).append(node.label)
        for link in self._schema.relationships if "type" in use.kind else ():
            found.setdefault((link.type, "type"), []).append(f"{link.start} → {link.end}")
        for (name, kind), about in found.items():
            yield Completion(name, kind, ", ".join(about), typed, _name(name))

    def _ids(self, use: UsedName, tokens: list[CypherToken], typed: str) -> Iterator[Completion]:
        """Yield the ids that start like an open string, if it is compared with a node's `id`."""
        between = (token for token in tokens[:-2] if token.start > use.token.start)
        if not all(token.key in _BEFORE_ID or token.kind == "string" for token in between):
            return
        start, quote = tokens[-2].value[:-1], typed[0]
        finders = {"Synset": self._synsets, "Word": self._words, "Sense": self._senses}
        labels = [label for label in finders if label in (use.owners or ("Synset", "Word"))]
        for label in labels:
            for id_, synset in finders[label](start)[: _MOST_IDS // len(labels)]:
                escaped = id_.replace("\\", "\\\\").replace(quote, f"\\{quote}")
                definition = self._store.index.definitions[synset]
                yield Completion(id_, "id", definition, typed, f"{quote}{escaped}{quote}")

    @cached_property
    def _tag_counts(self) -> Any:
        index = self._store.index
        return np.bincount(index.sense_synsets, index.sense_counts, len(index.synset_ids))

    def _synsets(self, start: str) -> list[tuple[str, int]]:
        """Return the synsets whose ids start so, and then those of the words that do."""
        index = self._store.index
        named = _commonest(index.synset_ids, self._tag_counts, start) or _commonest(
            index.synset_ids, self._tag_counts, start.lower().replace(" ", "_")
        )
        found = dict.fromkeys([*named, *(synset for _, synset in self._senses(start))])
        return [(index.synset_ids[synset], synset) for synset in found]

    def _words(self, start: str) -> list[tuple[str, int]]:
        """Return the words that start so, each with its commonest synset."""
        index = self._store.index
        return [
            (index.words[word], index.sense_synsets[senses[0]])
            for word, senses in self._senses_by_word(start)
        ]

    def _senses(self, start: str) -> list[tuple[str, int]]:
        """Return the keys of the senses of the words that start so, each with its synset."""
        index, (word, sign, _) = self._store.index, start.partition("%")
        senses = (sense for _, senses in self._senses_by_word(word) for sense in senses)
        found = ((index.sense_keys[sense], index.sense_synsets[sense]) for sense in senses)
        return [(key, synset) for key, synset in found if not sign or key.startswith(start)]

    def _senses_by_word(self, start: str) -> Iterator[tuple[int, list[int]]]:
        index = self._store.index
        start = word_id(f"{start.replace('_', ' ')}{_CARET}")[:-1]  # which keeps a last space
        for word in _commonest(index.words, np.asarray(index.word_frequencies), start):
            senses = range(index.word_starts[word], index.word_starts[word + 1])
            if senses:
                yield word, sorted(senses, key=lambda sense: -index.sense_counts[sense])


def _tokens_to_caret(text: str) -> list[CypherToken]:
    """Return the tokens, with an open string closed, or none in a comment or after a fault."""
    for closer in ("", "'", '"', "`"):
        with suppress(QueryError):
            tokens = tokenize(text + _CARET + closer)
            return tokens if tokens[1:] and tokens[-2].end > len(text) else []
    return []


def _commonest(ordered: Texts, counts: Any, start: str) -> list[int]:
    """Return the rows of the commonest texts that begin with `start`, after one that equals it."""
    texts = cast(Sequence[str], ordered)
    first, end = bisect_left(texts, start), bisect_left(texts, start + "\U0010ffff")
    rows = (
        first + np.argsort(-counts[first:end].astype(float), kind="stable")[:_MOST_IDS]
    ).tolist()
    exact = [first] if first < end and ordered[first] == start else []
    return list(dict.fromkeys(exact + rows))


def _fitting(offers: Iterable[Completion], typed: str) -> list[Completion]:
    """Return the offers whose names hold what was typed, those that start with it first."""
    typed = typed.casefold()
    holding = [offer for offer in offers if typed in offer.name.casefold()]
    return sorted(holding, key=lambda offer: not offer.name.casefold().startswith(typed))[:_MOST]


def _name(name: str) -> str:
    return name if name.isidentifier() else f"`{name.replace('`', '``')}`"
