MATCH (node:%(label)s) WHERE node._sensegraph IS NOT NULL
RETURN [key IN $properties | node[key]] AS row
