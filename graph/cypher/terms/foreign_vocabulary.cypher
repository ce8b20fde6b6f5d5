MATCH (word:ForeignWord)-[:IN_TRANSLATION]->(translation:Translation)
WHERE word.language = $language
RETURN word.word AS word, sum(translation.count + 1) AS frequency
