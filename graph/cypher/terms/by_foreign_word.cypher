// Translations are not ranked, so a synset's tag count is shared out among its words.
UNWIND $keys AS key
MATCH (word:ForeignWord {id: key})-[:IN_TRANSLATION]->(translation:Translation)
MATCH (translation)<-[:HAS_TRANSLATION]-(synset:Synset)
WITH word, synset, translation.count + 1.0 AS tags, size(translation.lemmas) AS words
RETURN word.word AS key, synset.id AS id, synset.pos AS pos, word.word AS lemma,
       tags / CASE words WHEN 0 THEN 1 ELSE words END AS count
ORDER BY count DESC, id
