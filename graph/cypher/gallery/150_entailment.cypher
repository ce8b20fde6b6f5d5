// title: What a verb entails or causes
// description: To snore is to sleep; to kill is to cause to die.
// parameters: {"words": ["snore", "buy", "kill", "show"]}
UNWIND $words AS word
MATCH (:Word {id: word})-[:HAS_SENSE]->(:Sense)-[:IN_SYNSET]->(verb:Synset)
MATCH (verb)-[link:ENTAILMENT|CAUSE]->(other:Synset)
RETURN word, verb.id AS sense, type(link) AS relation, other.id AS other, link
ORDER BY word, sense, other
