MATCH (a:Synset)-[:SIMILAR_TO]->(b:Synset) WHERE a.pos = 's' AND b.pos = 'a'
RETURN a.id AS a, b.id AS b
