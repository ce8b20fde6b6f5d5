// Ids are unique and nodes may swap theirs, so all of them give up the old one first.
UNWIND $rows AS row
MATCH (node:%(label)s {id: row[0]})
WITH collect([node, row[1]]) AS renamed
FOREACH (node IN [pair IN renamed | pair[0]] | REMOVE node.id)
WITH renamed UNWIND renamed AS pair
WITH pair[0] AS node, pair[1] AS id
SET node.id = id %(seal)s
RETURN count(*) AS written
