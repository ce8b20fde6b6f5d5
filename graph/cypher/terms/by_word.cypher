UNWIND $keys AS key
MATCH (:Word {id: key})-[:HAS_SENSE]->(sense:Sense)-[:IN_SYNSET]->(synset:Synset)
RETURN key, synset.id AS id, synset.pos AS pos, sense.lemma AS lemma, sense.count AS count
ORDER BY sense.number, id
