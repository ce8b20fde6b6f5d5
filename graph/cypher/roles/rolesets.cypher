// Every roleset of the synset's verbs, and whether it is linked to this very sense.
MATCH (:Synset {id: $synset})<-[:IN_SYNSET]-(sense:Sense)<-[:HAS_SENSE]-(:Word)-[:ROLESET]->(roleset:Roleset)
OPTIONAL MATCH (sense)-[:ROLESET]->(linked:Roleset)
WITH roleset, collect(linked.id) AS links
OPTIONAL MATCH (roleset)-[:ROLE]->(role:Role)
OPTIONAL MATCH (role)-[:THEMATIC_ROLE]->(thematic:ThematicRole)
RETURN roleset.id AS id, roleset.lemma AS lemma, roleset.definition AS definition,
  roleset.examples AS examples, roleset.id IN links AS linked,
  role.role AS role, role.description AS description, thematic.role AS thematic
ORDER BY id, role, thematic
