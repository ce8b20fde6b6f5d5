"""Reading what the index holds from a Neo4j server, on a machine that did not load the graph."""

import pandas as pd

from sensegraph.base.errors import StoreError
from sensegraph.base.progress import say
from sensegraph.graph.index.building import PROPERTIES, build_index
from sensegraph.graph.store import Store, cypher_file
from sensegraph.graph.tables import EDGE_COLUMNS, Tables, edge_table


def read_index(store: Store) -> list[bytes]:
    """Return the content of the index file of the wordnet on a server."""
    say(f"Reading the index from {store.description} (once for each wordnet)")
    nodes, edges = {}, [pd.DataFrame(columns=EDGE_COLUMNS)]
    for label in PROPERTIES.keys() & store.manifest.nodes.keys():
        properties = ", ".join(f"node.`{name}` AS `{name}`" for name in PROPERTIES[label])
        query = cypher_file("index/nodes") % {"label": label, "properties": properties}
        nodes[label] = pd.DataFrame(store.columns(query))
        if len(nodes[label]) != store.manifest.nodes[label]:
            raise StoreError(
                f"Part of the wordnet in {store.description} was deleted or changed. "
                "Load it again with `sensegraph load`."
            )
        for row in store.run(cypher_file("index/relationships") % {"label": label}):
            sources, targets = pd.Series(row["sources"]), pd.Series(row["targets"])
            edges.append(edge_table(row["type"], label, sources, row["target_label"], targets))
    return build_index(Tables(store.manifest, nodes, pd.concat(edges, ignore_index=True)))
