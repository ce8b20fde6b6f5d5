"""Loading a lexicon into Neo4j without touching anything that is not ours.

A label proves nothing, so every node and relationship that a load creates is stamped with that
load's number. Only stamped things are ever deleted, and only those of an earlier load.
"""

import re
from collections.abc import Iterator
from typing import Any

import neo4j
import pandas as pd

from sensegraph.base.errors import StoreError
from sensegraph.base.progress import meter, say
from sensegraph.graph.index.building import build_index
from sensegraph.graph.index.file import INDEX_FILE, keep_index
from sensegraph.graph.neo4j.connection import Address
from sensegraph.graph.schema import MARKER, STAMP
from sensegraph.graph.store import cache_folder, cypher_file
from sensegraph.graph.tables import Tables

BATCH = 10_000


def write_neo4j(address: Address, tables: Tables) -> None:
    """Replace our graph on the server. Readers are refused until the new one is whole."""
    with address.connect() as driver, address.session(driver, write=True) as session:
        previous = session.run(cypher_file("neo4j/marker")).data()
        earlier = previous[0] if previous else {"labels": [], "properties": []}
        labels = sorted({*tables.nodes, *earlier["labels"]})
        columns = {str(column) for table in tables.nodes.values() for column in table}
        properties = sorted({*columns, *earlier["properties"], STAMP})
        _refuse_foreign_data(session, address, labels, properties)

        for label in (MARKER, *tables.nodes):
            session.run(_statement("constrain", label=label)).consume()
        session.run(cypher_file("neo4j/index_offsets")).consume()
        begun = session.run(cypher_file("neo4j/begin"), labels=labels, properties=properties)
        load = begun.single(strict=True)["load"]

        if previous:
            say("Removing the previous graph")
        for step in ("delete_relationships", "delete_nodes"):
            for label in labels:
                session.run(_statement(step, label=label), load=load).consume()

        total = sum(map(len, tables.nodes.values())) + len(tables.edges)
        with meter(f"Loading into {address}", total) as advance:
            for statement, rows in _batches(tables):
                _write(session, address, load, statement, rows)
                advance(len(rows))
        _write(session, address, load, cypher_file("neo4j/finish"), [tables.manifest.to_json()])
    if tables.nodes:  # a removal loads nothing
        keep_index(cache_folder(tables.manifest) / INDEX_FILE, build_index(tables))


def _statement(name: str, **names: str) -> str:
    """Labels and types cannot be parameters, so they are checked and put in."""
    for text in names.values():
        if not re.fullmatch(r"\w+", text):
            raise StoreError(f"{text!r} cannot be a label or a relationship type.")
    return cypher_file(f"neo4j/{name}") % {key: f"`{text}`" for key, text in names.items()}


def _refuse_foreign_data(
    session: neo4j.Session, address: Address, labels: list[str], properties: list[str]
) -> None:
    checks = {
        "foreign_nodes": "{} nodes labelled {} that sensegraph did not create",
        "foreign_relationships": "{} relationships of yours at sensegraph's {} nodes",
        "annotated_nodes": "{} of sensegraph's {} nodes with labels or properties of yours",
    }
    for check, finding in checks.items():
        for label in [*labels, MARKER] if check == "foreign_nodes" else labels:
            result = session.run(_statement(check, label=label), properties=properties)
            if found := result.single(strict=True)["found"]:
                raise StoreError(
                    f"{address} holds {finding.format(found, label)}. A load would change or "
                    "delete them, so nothing was done. Remove them, or use another database."
                )


def _batches(tables: Tables) -> Iterator[tuple[str, list[Any]]]:
    for label, nodes in tables.nodes.items():
        for batch in _slices(nodes):
            rows = batch.astype(object).where(batch.notna(), None).to_dict("records")
            yield _statement("create_nodes", label=label), rows
    for type_, source, target, edges in tables.edge_groups():
        statement = _statement("create_relationships", type=type_, source=source, target=target)
        for batch in _slices(edges):
            yield statement, batch.to_numpy().tolist()


def _slices(table: pd.DataFrame) -> Iterator[pd.DataFrame]:
    return (table.iloc[start : start + BATCH] for start in range(0, len(table), BATCH))


def _write(
    session: neo4j.Session, address: Address, load: int, statement: str, rows: list[Any]
) -> None:
    with session.begin_transaction() as transaction:
        if transaction.run(cypher_file("neo4j/hold")).value() != [load]:
            raise StoreError(f"A later load into {address} took over from this one.")
        written = transaction.run(statement, rows=rows, load=load).single(strict=True)["written"]
        if written != len(rows):  # a relationship whose end does not match is dropped silently
            raise StoreError(f"{address} took {written} of {len(rows)} rows. Load again.")
