// A node of ours whose id someone removed gets one by which a load can find it.
MATCH (node:%(label)s) WHERE node._sensegraph IS NOT NULL
  AND coalesce(toStringOrNull(node.id) <> node.id, true)
SET node.id = elementId(node)
