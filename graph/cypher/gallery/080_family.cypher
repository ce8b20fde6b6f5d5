// title: A word's family
// description: The words within two derivations of it.
// parameters: {"word": "decide"}
MATCH (:Word {id: $word})-[:HAS_SENSE]->(:Sense)-[:DERIVATION*1..2]->(relative:Sense)
MATCH (relative)-[:IN_SYNSET]->(synset:Synset)
WHERE relative.lemma <> $word
RETURN DISTINCT relative.lemma AS word, synset.pos AS pos
ORDER BY word, pos
