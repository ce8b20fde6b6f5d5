MATCH (node:`%(label)s`)
WITH node LIMIT 200
UNWIND keys(node) AS name
RETURN DISTINCT name
