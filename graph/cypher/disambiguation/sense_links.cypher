MATCH (source:Sense)-[link]->(target:Sense)
RETURN source.id AS source, type(link) AS type, target.id AS target
