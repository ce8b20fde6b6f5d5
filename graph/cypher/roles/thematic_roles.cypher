UNWIND $classes AS id
MATCH (:VerbClass {id: id})-[:THEMATIC_ROLE]->(role:ThematicRole)
RETURN id AS owner, role.number AS number, role.role AS role, role.restrictions AS restrictions
ORDER BY owner, number
