MATCH (node:`%(label)s`)
RETURN collect(node.id) AS found
