// title: Sister terms
// description: Synsets with the same hypernym. They make good wrong answers in a quiz.
// parameters: {"synset": "violin.n.01"}
MATCH path = (:Synset {id: $synset})-[:HYPERNYM]->(parent:Synset)<-[:HYPERNYM]-(sister:Synset)
RETURN sister.lemmas[0] AS sister, sister.definition AS definition, parent.id AS parent, path
ORDER BY sister, definition, parent
