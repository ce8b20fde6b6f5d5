CALL (a, b) {
  MATCH from_a = (a)-[:HYPERNYM|INSTANCE_HYPERNYM*0..40]->(ancestor)
  WITH collect([ancestor.id, ancestor.depth, length(from_a)]) AS ways
  MATCH from_b = (b)-[:HYPERNYM|INSTANCE_HYPERNYM*0..40]->(shared)
  WHERE shared.depth IS NOT NULL
  // Two different tops (depth 2) meet one step higher, at the virtual root
  UNWIND [way IN ways WHERE way[0] = shared.id
          OR (way[1] = 2 AND shared.depth = 2 AND %(rooted)s)] AS way
  WITH shared, way[2] AS up_a, length(from_b) AS up_b,
       CASE WHEN way[0] = shared.id THEN 0 ELSE 1 END AS to_root
  WITH %(aggregates)s
  RETURN %(formula)s AS %(name)s
}
