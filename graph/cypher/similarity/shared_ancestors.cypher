// The ways up from both synsets to an ancestor that they share. The two climbs name no common
// node: given one, Neo4j may start there and walk down the whole taxonomy.
UNWIND $a AS a_id
MATCH from_a = (a:Synset {id: a_id})-[:HYPERNYM|INSTANCE_HYPERNYM*0..40]->(ancestor)
WITH a_id, %(ic_a)s AS ic_a, ancestor.id AS higher, min(length(from_a)) AS fewest
WITH a_id, ic_a, collect(higher) AS above, collect(fewest) AS edges
UNWIND $b AS b_id
MATCH from_b = (b:Synset {id: b_id})-[:HYPERNYM|INSTANCE_HYPERNYM*0..40]->(shared)
WHERE shared.id IN above
UNWIND [i IN range(0, size(above) - 1) WHERE above[i] = shared.id | edges[i]] AS up_a
WITH a_id, b_id, ic_a, %(ic_b)s AS ic_b, up_a, length(from_b) AS up_b,
     shared.id AS id, shared.depth AS depth, %(ic_shared)s AS ic
