UNWIND $synsets AS id
MATCH (word:Word)-[:HAS_SENSE]->(sense:Sense)-[:IN_SYNSET]->(synset:Synset {id: id})
RETURN id AS synset, word.id AS word, sense.id AS key, sense.lemma AS lemma,
       sense.number AS number, sense.count AS count, sense.frames AS frames,
       synset.pos AS pos, synset.offset AS offset, synset.lemmas AS lemmas,
       synset.definition AS definition, synset.examples AS examples
