// title: Verbs that take an instrument
// description: The numbered roles that VerbNet calls Instrument. Try Beneficiary or Experiencer.
// parameters: {"role": "Instrument"}
MATCH (roleset:Roleset)-[:ROLE]->(role:Role)-[:THEMATIC_ROLE]->(:ThematicRole {role: $role})
RETURN DISTINCT roleset.id AS roleset, role.role AS role, role.description AS description
ORDER BY roleset, role
