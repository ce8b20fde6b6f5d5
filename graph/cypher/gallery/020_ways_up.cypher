// title: Every way up to the root
// description: A synset can have several hypernyms, and so several chains of them.
// parameters: {"synset": "dog.n.01"}
MATCH path = (:Synset {id: $synset})-[:HYPERNYM|INSTANCE_HYPERNYM*]->(top:Synset)
WHERE NOT (top)-[:HYPERNYM|INSTANCE_HYPERNYM]->()
RETURN length(path) AS steps, [synset IN nodes(path) | synset.id] AS chain, path
ORDER BY steps, chain
