// Translations are not ranked, so the synsets that were tagged most often come first.
UNWIND $keys AS key
MATCH (word:ForeignWord {id: key})-[:IN_TRANSLATION]->(translation:Translation)
MATCH (translation)<-[:HAS_TRANSLATION]-(synset:Synset)
RETURN word.word AS key, synset.id AS id, synset.pos AS pos
ORDER BY translation.count DESC, id
