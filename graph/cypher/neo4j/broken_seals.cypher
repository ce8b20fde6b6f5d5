// A graph that an earlier version stored has no seals.
MATCH (node:Synset) WHERE node._sensegraph_seal <> %(sealed)s
RETURN node._sensegraph_seal[0] AS id LIMIT 1
