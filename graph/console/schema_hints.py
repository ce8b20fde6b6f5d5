"""Warnings about the labels, relationship types and properties that the graph does not have."""

from collections.abc import Iterable, Sequence
from difflib import get_close_matches
from functools import cached_property

from sensegraph.base.lazy import lazy_imports
from sensegraph.graph.console.names import Ends, QueryNames, UsedName
from sensegraph.graph.console.results import SchemaHint
from sensegraph.graph.console.tokens import CypherSyntaxError, CypherToken
from sensegraph.graph.schema import IS_A, MARKER, STAMP, relation, relationship_type
from sensegraph.graph.store import Store, cypher_file

with lazy_imports(globals()):
    from sensegraph.graph import embedded

_MOST_HINTS = 10
_WORD, _SENSE, _SYNSET = (frozenset([label]) for label in ("Word", "Sense", "Synset"))
_FIXED_ENDS: Ends = {
    "HAS_SENSE": (_WORD, _SENSE),
    "IN_SYNSET": (_SENSE, _SYNSET),
    **dict.fromkeys(IS_A, (_SYNSET, _SYNSET)),
}
"""The types that join the same labels in every wordnet."""
_ELSEWHERE_CALLED = {
    "lemma": "Sense",
    "concept": "Synset",
    "is_a": "HYPERNYM",
    "isa": "HYPERNYM",
    "gloss": "definition",
    "pos_tag": "pos",
    "lexname": "lexfile",
    "frequency": "count",
    **dict.fromkeys(("name", "key", "word", "text", "title"), "id"),
}
"""What other wordnet tools call a name of ours."""


class SchemaChecker:
    """Finds the names in a query that one store does not have."""

    def __init__(self, store: Store) -> None:
        self._store = store
        self._labels = [label for label, count in store.manifest.nodes.items() if count]
        self._types = list(store.manifest.relationships)

    def hints(self, text: str, tokens: Sequence[CypherToken]) -> tuple[SchemaHint, ...]:
        """Return a hint for the first use of each unknown name, up to ten."""
        hints: list[SchemaHint] = []
        seen = set()
        for use in QueryNames(tokens, _FIXED_ENDS).used:
            name = use.token.value
            if (key := (use.kind, name, use.owners)) in seen or len(hints) == _MOST_HINTS:
                continue
            seen.add(key)
            if message := self._of_property(use) if use.kind == "property" else self._of_name(use):
                place = CypherSyntaxError.at(text, use.token.start, message)
                length = use.token.end - use.token.start
                hints.append(SchemaHint(message, name, place.line, place.column, length))
        return tuple(hints)

    @cached_property
    def _properties(self) -> dict[str, set[str]]:
        """The properties of each label. On a server they are those of its first nodes."""
        if isinstance(self._store, embedded.EmbeddedStore):
            described = self._store.file.graph.schema()["node_types"]
            return {label: set(described[label]["properties"]) for label in self._labels}
        sample = cypher_file("console/sample_properties")
        return {
            label: set(self._store.columns(sample % {"label": label})["name"]) - {STAMP}
            for label in self._labels
        }

    def _on_server(self, kind: str) -> list[str]:
        """Return a server's labels, types or properties, among which are its owner's own."""
        if isinstance(self._store, embedded.EmbeddedStore):
            return []
        rows = self._store.run(cypher_file("console/server_names"))
        return [row["name"] for row in rows if row["kind"] in kind and row["name"] != STAMP]

    def _of_name(self, use: UsedName) -> str | None:
        name = use.token.value
        known = self._labels * ("label" in use.kind) + self._types * ("type" in use.kind)
        if name in known or name == MARKER or name in (known := known + self._on_server(use.kind)):
            return None
        what = use.kind.replace("type", "relationship type")
        if name in self._labels:
            advice = f"It is a label: write (n:{name})."
        elif name in self._types:
            advice = f"It is a relationship type: write (a)-[:{name}]->(b)."
        else:
            pattern = self._pattern(name) if "type" in use.kind else None
            advice = pattern or _nearest(name, known) or f"There are {_listed(known)}."
        return f"There is no {what} {name}. {advice}"

    def _pattern(self, name: str) -> str | None:
        """Return how to write a relation that is stored the other way round, or in several."""
        wanted = relationship_type(name).removeprefix("HAS_").removesuffix("S")
        if wanted == "SYNONYM":
            both = "(a:Sense)-[:IN_SYNSET]->(:Synset)<-[:IN_SYNSET]-(b:Sense)"
            return f"Synonyms share a synset: write {both}."
        meronyms = "|".join(type_ for type_ in self._types if type_.endswith("MERONYM"))
        backwards = {
            relationship_type(names.inverse).removesuffix("S"): type_
            for type_ in self._types
            if (names := relation(type_)).inverse != names.name and "(" not in names.inverse
        }
        if "INSTANCE" in backwards:
            backwards["INSTANCE_HYPONYM"] = backwards["INSTANCE"]
        patterns = {inverse: f"(a)<-[:{type_}]-(b)" for inverse, type_ in backwards.items()}
        if meronyms:
            patterns["HOLONYM"] = f"(a)<-[:{meronyms}]-(b)"
            patterns["MERONYM"] = f"(a)-[:{meronyms}]->(b)"
        near = get_close_matches(wanted, [*patterns, *self._types], 1, 0.8)
        if not near or near[0] in self._types:
            return None
        return f"For (a)-[:{near[0]}]->(b), write {patterns[near[0]]}."

    def _of_property(self, use: UsedName) -> str | None:
        name, owners = use.token.value, sorted(use.owners)
        if not set(owners) <= set(self._labels):  # the owner's own, or warned about already
            return None
        known = {each for label in owners or self._labels for each in self._properties[label]}
        if name in known or (name == "manifest" and not owners):
            return None
        if name in self._on_server("property"):
            query = cypher_file("console/has_property")
            if not owners or any(self._store.run(query % {"label": o}, name=name) for o in owners):
                return None
        others = [label for label in self._labels if name in self._properties[label]]
        advice = [f"It is a property of {_listed(others)}."] * bool(others)
        advice.append(_nearest(name, known) or f"There are {_listed(known)}.")
        return f"No {' or '.join(owners) or 'node'} has the property {name}. {' '.join(advice)}"


def _nearest(name: str, known: Iterable[str]) -> str | None:
    """Return a question that offers the known name most like `name`, if one is like it."""
    by_spelling = {each.casefold(): each for each in known}
    meant = _ELSEWHERE_CALLED.get(name.casefold(), "").casefold()
    near = [meant] if meant in by_spelling else get_close_matches(name.casefold(), by_spelling, 1)
    return f"Did you mean {by_spelling[near[0]]}?" if near else None


def _listed(names: Iterable[str]) -> str:
    ordered = sorted(set(names))
    return ", ".join(ordered[:30]) + ", …" * (len(ordered) > 30)
