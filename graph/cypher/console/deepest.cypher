MATCH (synset:Synset)
RETURN synset.id AS id
ORDER BY coalesce(synset.depth, 0) DESC, id
LIMIT 2
