UNWIND $synsets AS id
MATCH (synset:Synset {id: id})
RETURN id AS synset, '' AS word, '' AS key, '' AS lemma, 0 AS number, 0 AS count, [] AS frames,
       synset.pos AS pos, synset.offset AS offset, synset.lemmas AS lemmas,
       synset.definition AS definition, synset.examples AS examples
