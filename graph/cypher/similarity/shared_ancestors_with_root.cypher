// Every way up from both synsets to an ancestor that they share.
// Two different tops (depth 2) meet one step higher, at the virtual *ROOT*.
UNWIND $a AS a_id
UNWIND $b AS b_id
MATCH from_a = (a:Synset {id: a_id})-[:HYPERNYM|INSTANCE_HYPERNYM*0..40]->(shared)
MATCH from_b = (b:Synset {id: b_id})-[:HYPERNYM|INSTANCE_HYPERNYM*0..40]->(other)
WHERE shared = other OR (shared.depth = 2 AND other.depth = 2)
WITH a_id, b_id, %(ic_a)s AS ic_a, %(ic_b)s AS ic_b,
     CASE WHEN shared = other THEN shared.id ELSE '*ROOT*' END AS id,
     CASE WHEN shared = other THEN shared.depth ELSE 1 END AS depth,
     CASE WHEN shared = other THEN %(ic_shared)s ELSE 0.0 END AS ic,
     length(from_a) + CASE WHEN shared = other THEN 0 ELSE 1 END AS up_a,
     length(from_b) + CASE WHEN shared = other THEN 0 ELSE 1 END AS up_b
