MATCH (word:Word)-[:HAS_SENSE]->(sense:Sense)
RETURN word.id AS word, sum(sense.count + 1) AS frequency
