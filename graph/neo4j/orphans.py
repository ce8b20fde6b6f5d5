"""Finding what of the user's a load would lose, before it changes anything."""

from collections.abc import Iterator, Mapping
from itertools import islice

import neo4j

from sensegraph.base.errors import StoreError
from sensegraph.graph.neo4j.connection import Address
from sensegraph.graph.neo4j.difference import BATCH, GraphDifference, edge_batches
from sensegraph.graph.neo4j.statements import statement
from sensegraph.graph.tables import Tables

LISTED = 100
"""How many orphans a refusal names."""


def refuse_orphans(
    session: neo4j.Session,
    address: Address,
    changes: GraphDifference,
    properties: Mapping[str, list[str]],
    wanted: Tables,
) -> None:
    """Raise a `StoreError` that lists what is the user's on the nodes and links that would go."""
    orphans = _orphans(session, changes, properties)
    if listed := list(islice(orphans, LISTED)):
        more = sum(1 for _ in orphans)
        lines = "".join(f"\n  {line}" for line in [*listed, *[f"and {more:,} more"] * bool(more)])
        cause = f"{wanted.manifest.name} has no counterpart of" if wanted.nodes else "This removes"
        raise StoreError(
            f"{cause} what these relationships, labels or properties of yours in {address} are "
            f"attached to:{lines}\nNothing was changed. Move or remove them, and try again."
        )


def refuse_overwriting(
    session: neo4j.Session, address: Address, properties: Mapping[str, list[str]], wanted: Tables
) -> None:
    """Raise a `StoreError` if the new graph has a property whose name the user has taken."""
    for label in wanted.nodes.keys() & properties.keys():
        new = [name for name in wanted.nodes[label] if name not in properties[label]]
        query = statement("used_properties", label=label)
        for key, found in session.run(query, properties=new) if new else ():
            raise StoreError(
                f"{wanted.manifest.name} would overwrite your property {key} on {label} nodes in "
                f"{address} ({found:,}), so nothing was changed. To rename it, run this in Neo4j:\n"
                f"  MATCH (n:{label}) SET n.my_{key} = n.{key} REMOVE n.{key}"
            )


def _orphans(
    session: neo4j.Session, changes: GraphDifference, properties: Mapping[str, list[str]]
) -> Iterator[str]:
    for label, ids in changes.gone.items():
        query = statement("attached", label=label)
        for start in range(0, len(ids), BATCH):
            rows = ids[start : start + BATCH]
            for node in session.run(query, rows=rows, label=label, properties=properties[label]):
                name = f"{label} {node['id']}"
                name += f" ({str(node['definition'])[:60]})" if node["definition"] else ""
                if label == "Synset" and node["id"] in changes.merged:
                    name += f", whose senses go to {changes.merged[node['id']]}"
                yield from (f"{name}: the label {its}" for its in node["labels"])
                yield from (f"{name}: the property {its}" for its in node["keys"])
                for link in node["links"]:
                    yield f"{name}: {link['type']} with {link['label'] or 'node'} {link['name']}"
    for names, ends in edge_batches(changes.gone_edges):
        query = statement("annotated_relationships", type=names["type"], source=names["source"])
        for source, target, keys in session.run(query, rows=ends):
            link = f"({source})-[:{names['type']}]->({target})"
            yield from (f"{link}: the property {key}" for key in keys)
