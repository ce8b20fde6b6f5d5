MATCH (synset:Synset) WHERE synset.definition <> ''
RETURN synset.id AS id LIMIT 1
