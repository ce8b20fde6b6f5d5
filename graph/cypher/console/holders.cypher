MATCH (node:`%(label)s`)
RETURN count(node.`%(name)s`) AS count
