MATCH (node:%(label)s)
WHERE size(labels(node)) > 1 OR any(key IN keys(node) WHERE NOT key IN $properties)
RETURN count(*) AS found
