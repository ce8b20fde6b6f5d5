UNWIND $rows AS row
MATCH (:%(source)s {id: row[0]})-[link:%(type)s]->(target)
WHERE link._sensegraph IS NOT NULL AND target.id = row[1] AND size(keys(link)) > 1
RETURN row[0] AS source, row[1] AS target, [key IN keys(link) WHERE key <> '_sensegraph'] AS keys
