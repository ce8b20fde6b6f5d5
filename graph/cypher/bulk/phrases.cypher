MATCH (synset:Synset)
RETURN synset.id AS id, synset.phrases AS phrases
