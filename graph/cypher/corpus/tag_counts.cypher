MATCH (word:Word)-[:HAS_SENSE]->(sense:Sense)-[:IN_SYNSET]->(synset:Synset)
WHERE sense.count > 0
RETURN word.id AS word, synset.pos AS pos, sense.count AS count
