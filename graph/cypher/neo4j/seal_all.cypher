MATCH (node:Synset) WHERE node._sensegraph IS NOT NULL
  AND coalesce(node._sensegraph_seal <> %(sealed)s, true)
CALL (node) { SET node._sensegraph_seal = %(sealed)s } IN TRANSACTIONS OF 20000 ROWS
