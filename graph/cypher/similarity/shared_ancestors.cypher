// Every way up from both synsets to an ancestor that they share
UNWIND $a AS a_id
UNWIND $b AS b_id
MATCH from_a = (a:Synset {id: a_id})-[:HYPERNYM|INSTANCE_HYPERNYM*0..40]->(shared)
MATCH from_b = (b:Synset {id: b_id})-[:HYPERNYM|INSTANCE_HYPERNYM*0..40]->(shared)
WITH a_id, b_id, %(ic_a)s AS ic_a, %(ic_b)s AS ic_b,
     shared.id AS id, shared.depth AS depth, %(ic_shared)s AS ic,
     length(from_a) AS up_a, length(from_b) AS up_b
