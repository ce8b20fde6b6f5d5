MATCH (source:Synset)-[link]->(target:Synset)
RETURN source.id AS source, type(link) AS type, target.id AS target
