// What the most frequent noun sense of each word is a kind of.
UNWIND $words AS word
MATCH (:Word {id: word})-[:HAS_SENSE]->(:Sense {number: 1})-[:IN_SYNSET]->(first:Synset {pos: 'n'})
MATCH (first)-[:HYPERNYM|INSTANCE_HYPERNYM*0..40]->(ancestor:Synset)
RETURN word, first.lexfile AS lexfile, collect(DISTINCT ancestor.id) AS ancestors
