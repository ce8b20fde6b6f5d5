UNWIND $keys AS key
MATCH (:Sense {id: key})-[:IN_SYNSET]->(synset:Synset)
RETURN key, synset.id AS id, synset.pos AS pos
