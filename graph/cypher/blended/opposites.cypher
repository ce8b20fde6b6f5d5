MATCH (x:Sense)-[:ANTONYM]->(y:Sense)
MATCH (x)-[:IN_SYNSET]->(a:Synset)
MATCH (y)-[:IN_SYNSET]->(b:Synset)
RETURN a.id AS a, b.id AS b
