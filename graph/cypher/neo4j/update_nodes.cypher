UNWIND $rows AS row
MATCH (node:%(label)s {id: row.id}) SET node += row %(seal)s
RETURN count(*) AS written
