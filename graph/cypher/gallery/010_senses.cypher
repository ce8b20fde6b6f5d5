// title: Senses of a word
// description: Each meaning with its synonyms and definition, and how often SemCor tags it.
// parameters: {"word": "bank"}
MATCH (:Word {id: $word})-[:HAS_SENSE]->(sense:Sense)-[:IN_SYNSET]->(synset:Synset)
RETURN synset.id AS id, sense.count AS tagged, synset.lemmas AS synonyms,
       synset.definition AS definition
ORDER BY synset.pos, sense.number
