// title: Everything next to a synset
// description: Its relations to other synsets, in both directions.
// parameters: {"synset": "bird.n.01"}
MATCH (synset:Synset {id: $synset})-[link]-(other:Synset)
RETURN type(link) AS relation, other.id AS other, other.definition AS definition, link
ORDER BY relation, other
