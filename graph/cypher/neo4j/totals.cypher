// Each count stands alone, so that Neo4j reads it from its count store.
CALL () { MATCH (node) RETURN count(node) AS nodes }
CALL () { MATCH ()-[edge]->() RETURN count(edge) AS edges }
RETURN nodes, edges
