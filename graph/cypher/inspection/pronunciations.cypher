MATCH (sense:Sense)
WHERE size(sense.pronunciations) > 0
RETURN collect([sense.id, sense.pronunciations]) AS found
