// The synsets that the full-text search ranked, in its order
UNWIND range(1, size($ids)) AS rank
WITH rank, $ids[rank - 1] AS id
MATCH (synset:Synset {id: id})
RETURN rank, id, synset.definition AS definition
ORDER BY rank
