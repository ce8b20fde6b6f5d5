MATCH (node:`%(label)s`)
RETURN node.id AS id
