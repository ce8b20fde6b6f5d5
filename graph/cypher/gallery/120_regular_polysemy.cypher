// title: Regular polysemy
// description: Words with a sense in each of two fields, as "chicken" is an animal and a food.
// parameters: {"first": "noun.animal", "second": "noun.food"}
MATCH (a:Synset {lexfile: $first})<-[:IN_SYNSET]-(sense:Sense)<-[:HAS_SENSE]-(word:Word)
MATCH (word)-[:HAS_SENSE]->(:Sense)-[:IN_SYNSET]->(b:Synset {lexfile: $second})
RETURN word.id AS word, a.definition AS first, b.definition AS second, sense.count AS tagged
ORDER BY tagged DESC, word, first, second
LIMIT 50
