MATCH (node:`%(label)s`)
RETURN DISTINCT keys(node) AS names
