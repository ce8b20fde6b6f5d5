// title: A verb's rolesets and their roles
// description: PropBank numbers the roles of each sense of a verb; VerbNet gives many a general name.
// parameters: {"verb": "give"}
MATCH (:Word {id: $verb})-[:ROLESET]->(roleset:Roleset)-[:ROLE]->(role:Role)
OPTIONAL MATCH (role)-[:THEMATIC_ROLE]->(thematic:ThematicRole)
RETURN roleset.id AS roleset, role.role AS role, role.description AS description, thematic.id AS thematic
ORDER BY roleset, role, thematic
