UNWIND $rows AS row
CALL (row) {
  MATCH (:%(source)s {id: row[0]})-[link:%(type)s]->(target)
  WHERE link._sensegraph IS NOT NULL AND target.id = row[1]
  DELETE link
}
RETURN count(*) AS written
