UNWIND $classes AS id
MATCH (:VerbClass {id: id})-[:FRAME]->(frame:Frame)
RETURN id AS owner, frame.number AS number, frame.pattern AS pattern, frame.syntax AS syntax,
  frame.semantics AS semantics, frame.examples AS examples
ORDER BY owner, number
