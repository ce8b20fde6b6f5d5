// title: The terms of a subject
// description: The synsets that belong to a topic domain.
// parameters: {"topic": "linguistics.n.01"}
MATCH (term:Synset)-[link:TOPIC_DOMAIN]->(:Synset {id: $topic})
RETURN term.lemmas AS terms, term.definition AS definition, link
ORDER BY term.id
