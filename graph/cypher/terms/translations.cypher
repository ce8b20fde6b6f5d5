UNWIND $synsets AS id
MATCH (:Synset {id: id})-[:HAS_TRANSLATION]->(translation:Translation)
RETURN id AS synset, translation.language AS language, translation.lemmas AS lemmas,
       translation.definition AS definition, translation.examples AS examples
