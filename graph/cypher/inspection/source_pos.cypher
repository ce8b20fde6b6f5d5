MATCH (synset:Synset)
WHERE synset.source_pos IS NOT NULL
RETURN collect([synset.id, synset.source_pos]) AS found
