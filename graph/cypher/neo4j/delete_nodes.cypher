// Not DETACH DELETE: whatever someone has just added to the node must stop this, not vanish.
UNWIND $rows AS id
MATCH (node:%(label)s {id: id})
WHERE size(labels(node)) = 1
  AND all(key IN keys(node) WHERE key IN $properties OR key STARTS WITH '_sensegraph')
CALL (node) { MATCH (node)-[link]-() WHERE link._sensegraph IS NOT NULL DELETE link }
DELETE node
RETURN count(*) AS written
