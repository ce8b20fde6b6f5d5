// $terms lists each term's synsets. Climb from them all, keeping each term's shortest way
// to each ancestor. With $virtual_root, one more step from a top (depth 2) reaches *ROOT*.
UNWIND range(0, size($terms) - 1) AS term
UNWIND range(0, size($terms[term]) - 1) AS rank
WITH term, rank, $terms[term][rank] AS synset
MATCH route = (:Synset {id: synset})-[:HYPERNYM|INSTANCE_HYPERNYM*0..40]->(ancestor)
UNWIND CASE WHEN $virtual_root AND ancestor.depth = 2 THEN [0, 1] ELSE [0] END AS beyond
WITH term, CASE beyond WHEN 0 THEN ancestor.id ELSE '*ROOT*' END AS id,
     ancestor.depth - beyond AS depth, min([length(route) + beyond, rank, synset]) AS way
WITH id, depth, collect([term, way[2]]) AS chosen, sum(way[0]) AS edges
WHERE size(chosen) = size($terms)
RETURN id, depth, edges, chosen
ORDER BY depth DESC, edges, id
LIMIT 1
