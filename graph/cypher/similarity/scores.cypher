// Lists compare item by item, so each min() picks one ancestor and breaks its ties
WITH a_id, b_id, ic_a, ic_b,
     min([up_a + up_b, -depth, id]) AS nearest,
     min([-depth, up_a + up_b, id, up_a, up_b]) AS deepest,
     min([0.0 - coalesce(ic, -1.0), -depth, id]) AS rarest
WITH a_id AS a, b_id AS b, ic_a, ic_b, $height AS height,
     nearest[2] AS nearest, nearest[0] + 1 AS nodes,
     deepest[2] AS deepest, -deepest[0] AS depth, deepest[3] AS up_a, deepest[4] AS up_b,
     // If the corpus lacks even the verbs' shared top, all that they share is the root
     CASE WHEN rarest[0] > 0 THEN '*ROOT*' ELSE rarest[2] END AS rarest,
     CASE WHEN rarest[0] > 0 THEN 0.0 ELSE 0.0 - rarest[0] END AS ic_shared
RETURN a, b, nearest, nodes, height, deepest, depth, up_a, up_b, rarest, ic_shared, ic_a, ic_b,
       %(formulas)s
