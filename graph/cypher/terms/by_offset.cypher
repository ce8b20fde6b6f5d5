UNWIND $keys AS key
MATCH (synset:Synset {offset: key})
RETURN key, synset.id AS id, synset.pos AS pos
