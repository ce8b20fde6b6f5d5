UNWIND $synsets AS id
MATCH (:Synset {id: id})-[:INSTANCE_HYPERNYM]->(:Synset)
RETURN DISTINCT id
