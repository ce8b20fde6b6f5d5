// Definitions that hold some form of every word: the words together first, then the shortest
MATCH (synset:Synset)
WHERE toLower(synset.definition) CONTAINS $stem
  AND all(forms IN $words WHERE any(form IN forms WHERE form IN synset.phrases))
RETURN synset.id AS id, synset.definition AS definition,
       toLower(synset.definition) CONTAINS $text AS together
ORDER BY together DESC, size(definition), id
LIMIT $limit
