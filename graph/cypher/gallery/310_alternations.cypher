// title: The constructions that a verb allows
// description: The frames of its VerbNet classes, and of the classes that those inherit from.
// parameters: {"verb": "spray"}
MATCH (:Word {id: $verb})-[:HAS_SENSE]->(:Sense)-[:VERB_CLASS]->(own:VerbClass)
MATCH (own)<-[:SUBCLASS*0..5]-(class:VerbClass)-[:FRAME]->(frame:Frame)
RETURN DISTINCT frame.id AS frame, frame.pattern AS pattern, frame.examples[0] AS example
ORDER BY frame
