"""Noticing that someone has edited the wordnet on a server.

Some features read the index and others run Cypher, so after an edit they would disagree. Instead
all of them refuse, and say what to run. The user's own labels, properties and types are no edit.
"""

from collections import Counter
from collections.abc import Collection, Iterable
from contextlib import suppress
from pathlib import Path
from time import monotonic

import neo4j

from sensegraph.base.errors import WriteError
from sensegraph.base.files import replacing
from sensegraph.graph.neo4j.connection import Address
from sensegraph.graph.neo4j.statements import statement
from sensegraph.graph.schema import IS_A, RELATIONS, Manifest
from sensegraph.graph.store import cache_folder

FREE_SECONDS = 5.0
SHARE_OF_TIME = 0.1
"""While others keep writing, full checks take `FREE_SECONDS`, and then this share of the time."""


class EditWatch:
    """Checks one graph again whenever anything has been written to its database."""

    def __init__(self, address: Address, manifest: Manifest) -> None:
        self._address, self._manifest = address, manifest
        self._allowance, self._asked = FREE_SECONDS, monotonic()
        self._checked: tuple[str, str | None] = "", None
        """The state of the database at the last full check, and what that found."""
        with suppress(OSError, ValueError):
            self._checked = _record(manifest).read_text(encoding="utf-8"), None

    def fault(self, session: neo4j.Session) -> str | None:
        """Return what was edited and what to run, or None. The session has just run a query."""
        state, (checked, fault) = _state(session), self._checked
        if state and state == checked:
            return fault
        start = monotonic()
        earned = (start - self._asked) * SHARE_OF_TIME
        self._allowance, self._asked = min(self._allowance + earned, FREE_SECONDS), start
        counts_agree = _counts_agree(session, self._manifest)
        if counts_agree and not fault and self._allowance <= 0:
            return None
        fault = self._find(session, counts_agree=counts_agree)
        self._allowance -= monotonic() - start
        self._checked = state, fault
        if not fault:
            _record_state(self._manifest, state)
        return fault

    def _find(self, session: neo4j.Session, *, counts_agree: bool) -> str | None:
        address, manifest = self._address, self._manifest
        if not counts_agree and (fault := foreign_nodes(session, address, manifest.nodes)):
            return fault
        loaded, added = relationship_counts(session, manifest.nodes)
        if fault := foreign_relationships(address, added, manifest.relationships):
            return fault
        if not counts_agree or loaded != Counter(manifest.relationships):
            return damaged(address)
        edited = session.run(statement("broken_seals")).value()
        return damaged(address, f", such as {edited[0]}") if edited else None


def record_as_checked(session: neo4j.Session, manifest: Manifest) -> None:
    """Note that the graph which this session has just written needs no check."""
    _record_state(manifest, _state(session))


def _state(session: neo4j.Session) -> str:
    """Return the session's bookmark, which names the database and its last write."""
    return " ".join(sorted(session.last_bookmarks().raw_values))


def _record(manifest: Manifest) -> Path:
    return cache_folder(manifest) / "checked-on-neo4j"


def _record_state(manifest: Manifest, state: str) -> None:
    with suppress(WriteError), replacing(_record(manifest)) as draft:
        draft.write_text(state, encoding="utf-8")


def _counts_agree(session: neo4j.Session, manifest: Manifest) -> bool:
    """Compare the numbers of nodes and is-a links, which Neo4j knows without counting."""
    parts = [statement("count_nodes", label=label, name=label) for label in manifest.nodes]
    parts += [statement("count_links", type=type_, name=type_) for type_ in IS_A]
    expected = manifest.nodes | manifest.relationships
    found = session.run("UNION ALL\n".join(parts)).values()
    return all(count == expected.get(name, 0) for name, count in found)


def relationship_counts(
    session: neo4j.Session, labels: Iterable[str]
) -> tuple[Counter[str], Counter[str]]:
    """Return by type the relationships that loads made, and others' that could pass for them."""
    counts: dict[str | None, Counter[str]] = {"loaded": Counter(), "added": Counter()}
    for label in labels:
        query = statement("relationship_counts", label=label)
        for type_, kind, found in session.run(query, is_a=IS_A):
            counts.setdefault(kind, Counter())[type_] += found
    return counts["loaded"], counts["added"]


def damaged(address: Address, example: str = "") -> str:
    """Return the message for a graph of which a part is gone or altered."""
    return (
        f"Part of the wordnet in {address} was deleted or changed{example}. Run "
        f"`sensegraph load SOURCE --neo4j {address.uri}`, which restores it and keeps your own "
        "relationships, labels and properties."
    )


def foreign_nodes(session: neo4j.Session, address: Address, labels: Iterable[str]) -> str | None:
    """Return what to run if someone else's nodes have one of these labels."""
    for label in labels:
        if found := session.run(statement("foreign_nodes", label=label)).single(strict=True)[0]:
            return _misnamed(
                f"{address} holds nodes labelled {label} that sensegraph did not create "
                f"({found:,})",
                "label",
                f"MATCH (n:{label}) WHERE n._sensegraph IS NULL REMOVE n:{label} SET n:My{label}",
            )
    return None


def foreign_relationships(
    address: Address, added: Counter[str], types: Collection[str]
) -> str | None:
    """Return what to run if an `added` relationship has one of these types, or one of WordNet's."""
    for type_ in sorted(added.keys() & {*types, *RELATIONS}):
        ends = "a._sensegraph IS NOT NULL" + " AND b._sensegraph IS NOT NULL" * (type_ not in IS_A)
        return _misnamed(
            f"{address} holds relationships of yours with the wordnet's type {type_} "
            f"({added[type_]:,})",
            "type",
            f"MATCH (a)-[r:{type_}]->(b) WHERE r._sensegraph IS NULL AND {ends} "
            f"CREATE (a)-[mine:MY_{type_}]->(b) SET mine = properties(r) DELETE r",
        )
    return None


def _misnamed(finding: str, kind: str, cure: str) -> str:
    return (
        f"{finding}. Only some features would see them. To keep them under a {kind} of your own, "
        f"run this in Neo4j:\n  {cure}\nTo add terms to the wordnet, run `sensegraph add FILE`."
    )
