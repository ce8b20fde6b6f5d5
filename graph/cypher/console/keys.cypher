MATCH (node)
RETURN DISTINCT keys(node) AS names
