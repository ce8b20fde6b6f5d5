MATCH (word:Word)-[:HAS_SENSE]->(sense:Sense)-[:IN_SYNSET]->(synset:Synset)
RETURN word.id AS word, sense.id AS key, synset.id AS synset
