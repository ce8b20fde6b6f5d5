UNWIND $rows AS row
MATCH (source:%(source)s {id: row[0]})
MATCH (target:%(target)s {id: row[1]})
CREATE (source)-[:%(type)s {_sensegraph: $load}]->(target)
RETURN count(*) AS written
