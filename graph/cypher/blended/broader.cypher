UNWIND $synsets AS id
MATCH (synset:Synset {id: id})-[:HYPERNYM|INSTANCE_HYPERNYM|SIMILAR_TO]->(broader:Synset)
WHERE broader.pos <> 's'
RETURN id, broader.id AS broader
