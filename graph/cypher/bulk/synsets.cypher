MATCH (synset:Synset)
RETURN synset.id AS id, synset.pos AS pos, synset.offset AS offset,
       synset.depth AS depth, synset.ic AS ic
ORDER BY id
