UNWIND $synsets AS id
MATCH (synset:Synset {id: id})
RETURN id, synset.pos AS pos, synset.lemmas AS lemmas, synset.definition AS definition,
       synset.examples AS examples, synset.offset AS offset, synset.lexfile AS lexfile,
       synset.depth AS depth, synset.ic AS ic
