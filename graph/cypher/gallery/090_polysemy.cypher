// title: The words with most senses
// description: Polysemy beside frequency: the commonest words have the most meanings.
// parameters: {"pos": "v"}
MATCH (word:Word)-[:HAS_SENSE]->(sense:Sense)-[:IN_SYNSET]->(:Synset {pos: $pos})
RETURN word.id AS word, count(*) AS senses, sum(sense.count) AS tagged
ORDER BY senses DESC, word
LIMIT 25
