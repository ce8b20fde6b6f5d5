MATCH (word:Word)-[:HAS_SENSE]->(sense:Sense)-[:IN_SYNSET]->(synset:Synset)
RETURN word.id AS word, sense.id AS key, sense.lemma AS lemma, sense.number AS number,
       sense.count AS count, synset.id AS synset
