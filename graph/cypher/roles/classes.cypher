// Each class of the synset's senses, with itself and the classes that it inherits from.
MATCH (:Synset {id: $synset})<-[:IN_SYNSET]-(sense:Sense)-[:VERB_CLASS]->(own:VerbClass)
MATCH (own)<-[:SUBCLASS*0..10]-(owner:VerbClass)
RETURN own.id AS id, own.members AS members, sense.lemma AS lemma, owner.id AS owner
ORDER BY id, owner, lemma
