// $senses holds [term, rank, synset] for every sense of the $terms terms; rank 0 is a term's
// commonest sense. Climb from them all, keeping each term's commonest sense under each ancestor.
// With $virtual_root, one more step from a top (depth 2) reaches *ROOT*.
UNWIND $senses AS sense
WITH sense[0] AS term, sense[1] AS rank, sense[2] AS synset
MATCH route = (:Synset {id: synset})-[:HYPERNYM|INSTANCE_HYPERNYM*0..40]->(ancestor)
UNWIND CASE WHEN $virtual_root AND ancestor.depth = 2 THEN [0, 1] ELSE [0] END AS beyond
WITH term, CASE beyond WHEN 0 THEN ancestor.id ELSE '*ROOT*' END AS id,
     ancestor.depth - beyond AS depth, min([rank, length(route) + beyond, synset]) AS way
WITH id, depth, collect([term, way[2]]) AS chosen, sum(way[0]) AS ranks, sum(way[1]) AS edges
WHERE size(chosen) = $terms
RETURN id, depth, ranks, edges, chosen
ORDER BY depth DESC, ranks, edges, id
LIMIT 1
