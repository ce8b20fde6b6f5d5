UNWIND $ids AS id
MATCH (node:`%(label)s` {id: id})
RETURN properties(node) AS properties
