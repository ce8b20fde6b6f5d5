MATCH (synset:Synset)
RETURN synset.id AS id, synset.pos AS pos, synset.lemmas AS lemmas,
       synset.definition AS definition, synset.examples AS examples
