// title: Kinds of a thing
// description: All the hyponyms under a synset, at any depth: a vocabulary list for a topic.
// parameters: {"synset": "stringed_instrument.n.01"}
MATCH path = (kind:Synset)-[:HYPERNYM*]->(:Synset {id: $synset})
RETURN kind.id AS kind, min(length(path)) AS level, kind.definition AS definition
ORDER BY level, kind
