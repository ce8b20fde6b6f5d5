UNWIND $synsets AS id
MATCH (synset:Synset {id: id})
RETURN id, synset.lemmas AS lemmas, synset.definition AS definition
