// The sideways steps that a route between two meanings may take
MATCH (a:Synset)-[:SIMILAR_TO|VERB_GROUP|ALSO_SEE]->(b:Synset)
RETURN a.id AS a, b.id AS b
UNION ALL
MATCH (a:Synset)<-[:IN_SYNSET]-(:Sense)-[:DERIVATION|PERTAINYM]->(:Sense)-[:IN_SYNSET]->(b:Synset)
RETURN a.id AS a, b.id AS b
