MATCH (synset:Synset)
RETURN synset.id AS id, synset.lemmas AS lemmas, synset.definition AS definition,
       synset.examples AS examples
ORDER BY id
