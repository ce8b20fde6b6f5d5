MATCH (node:%(label)s) WHERE node._sensegraph IS NULL
RETURN count(*) AS found
