// title: Opposites, direct and indirect
// description: Most adjectives have no antonym of their own, and borrow that of a similar one.
// parameters: {"word": "damp"}
MATCH (:Word {id: $word})-[:HAS_SENSE]->(:Sense)-[:IN_SYNSET]->(synset:Synset)
MATCH path = (synset)-[:SIMILAR_TO*0..1]->(:Synset)<-[:IN_SYNSET]-(via:Sense)-[:ANTONYM]->(opposite)
RETURN synset.id AS synset, via.lemma AS via, opposite.lemma AS opposite, path
ORDER BY synset, via, opposite
