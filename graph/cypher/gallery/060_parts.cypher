// title: Parts, own and inherited
// description: The parts of a thing, each with the ancestor that it comes from.
// parameters: {"synset": "bicycle.n.01"}
MATCH path = (:Synset {id: $synset})-[:HYPERNYM*0..]->(whole:Synset)-[:PART_MERONYM]->(part:Synset)
RETURN part.id AS part, whole.id AS inherited_from, path
ORDER BY length(path), part
