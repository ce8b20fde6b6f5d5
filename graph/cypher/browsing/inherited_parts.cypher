// The parts, members and substances of a synset's ancestors
MATCH route = (:Synset {id: $synset})-[:HYPERNYM|INSTANCE_HYPERNYM*1..40]->(ancestor:Synset)
WITH ancestor, min(length(route)) AS up
MATCH (ancestor)-[link:PART_MERONYM|MEMBER_MERONYM|SUBSTANCE_MERONYM]->(part:Synset)
RETURN ancestor.id AS via, up, type(link) AS type, part.id AS target
ORDER BY up, via, target
