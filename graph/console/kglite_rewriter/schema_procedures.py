"""The rows of the schema procedures, as Neo4j gives them, made from kglite's schema."""

from collections.abc import Iterator
from itertools import product
from typing import Any

from sensegraph.graph.console.kglite_rewriter.writing import quoted
from sensegraph.graph.console.procedures import label_node
from sensegraph.graph.console.results import Node, Relationship
from sensegraph.graph.schema import STAMP
from sensegraph.graph.store import Store, cypher_file

_TYPES = {"Int64": "Long", "Float64": "Double", "List": "StringArray"}


def procedure_rows(name: str, schema: dict[str, Any], store: Store) -> list[list[Any]]:
    """Return the rows of one of `PROCEDURES`."""
    labels, types = schema["node_types"], schema["connection_types"]
    match name:
        case "db.labels":
            return [[label] for label in labels]
        case "db.relationshipTypes":
            return [[type_] for type_ in types]
        case "db.propertyKeys":
            return [[key] for key in sorted({row[2] for row in _node_properties(labels, store)})]
        case "db.schema.nodeTypeProperties":
            return list(_node_properties(labels, store))
        case "db.schema.relTypeProperties":
            return [[f":{quoted(type_)}", None, None, False] for type_ in types]
    # Like Neo4j, this joins each label at which a type starts to each at which it ends.
    links = [
        {STAMP: [type_, *ends]}
        for type_, about in types.items()
        for ends in product(about["source_types"], about["target_types"])
    ]
    return [[[{STAMP: [label]} for label in labels], links]]


def drawn_element(names: list[str]) -> Node | Relationship:
    """Return what a map in the result of `db.schema.visualization` stands for."""
    if len(names) == 1:
        return label_node(names[0])
    return Relationship(names[0], label_node(names[1]), label_node(names[2]))


def _node_properties(labels: dict[str, Any], store: Store) -> Iterator[list[Any]]:
    for label, about in labels.items():
        for name, type_ in sorted(about["properties"].items()):
            [row] = store.run(cypher_file("console/holders") % {"label": label, "name": name})
            if row["count"]:
                everywhere = row["count"] == about["count"]
                yield [f":{quoted(label)}", [label], name, [_TYPES.get(type_, type_)], everywhere]
