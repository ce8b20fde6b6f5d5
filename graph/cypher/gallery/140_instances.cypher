// title: Named examples of a kind
// description: People, places and other instances, at any depth under a synset.
// parameters: {"synset": "linguist.n.01"}
MATCH (named:Synset)-[:INSTANCE_HYPERNYM]->(:Synset)-[:HYPERNYM*0..]->(:Synset {id: $synset})
RETURN DISTINCT named.lemmas[0] AS name, named.definition AS definition
ORDER BY name, definition
