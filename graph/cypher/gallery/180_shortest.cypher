// title: The shortest chains between two synsets
// description: Through kinds, parts and members, in any direction. This is not the path measure.
// parameters: {"a": "wheel.n.01", "b": "car.n.01"}
MATCH (a:Synset {id: $a}), (b:Synset {id: $b})
MATCH path = allShortestPaths((a)-[:HYPERNYM|PART_MERONYM|MEMBER_MERONYM*..8]-(b))
RETURN [synset IN nodes(path) | synset.id] AS chain, path
ORDER BY chain
