MATCH (synset:Synset)
RETURN synset.id AS id, synset.pos AS pos, synset.offset AS offset, synset.lemmas AS lemmas,
       synset.definition AS definition, synset.ili AS ili, synset.depth AS depth
