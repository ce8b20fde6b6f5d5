UNWIND $keys AS key
MATCH (synset:Synset {id: key})
RETURN key, synset.id AS id, synset.pos AS pos
