// The ways up from both synsets to an ancestor that they share.
// Two different tops (depth 2) meet one step higher, at the virtual *ROOT*.
UNWIND $a AS a_id
MATCH from_a = (a:Synset {id: a_id})-[:HYPERNYM|INSTANCE_HYPERNYM*0..40]->(ancestor)
WITH a_id, %(ic_a)s AS ic_a, ancestor.id AS higher, ancestor.depth AS level,
     min(length(from_a)) AS fewest
WITH a_id, ic_a, collect([higher, level, fewest]) AS ways
UNWIND $b AS b_id
MATCH from_b = (b:Synset {id: b_id})-[:HYPERNYM|INSTANCE_HYPERNYM*0..40]->(shared)
UNWIND [way IN ways WHERE way[0] = shared.id OR (way[1] = 2 AND shared.depth = 2)] AS way
WITH a_id, b_id, ic_a, %(ic_b)s AS ic_b,
     CASE WHEN way[0] = shared.id THEN shared.id ELSE '*ROOT*' END AS id,
     CASE WHEN way[0] = shared.id THEN shared.depth ELSE 1 END AS depth,
     CASE WHEN way[0] = shared.id THEN %(ic_shared)s ELSE 0.0 END AS ic,
     way[2] + CASE WHEN way[0] = shared.id THEN 0 ELSE 1 END AS up_a,
     length(from_b) + CASE WHEN way[0] = shared.id THEN 0 ELSE 1 END AS up_b
