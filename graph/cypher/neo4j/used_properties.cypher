MATCH (node:%(label)s)
UNWIND [key IN $properties WHERE node[key] IS NOT NULL] AS key
RETURN key, count(*) AS found LIMIT 1
