// title: Search the definitions
// description: A reverse dictionary: find the word from a piece of its meaning.
// parameters: {"text": "fear of"}
MATCH (synset:Synset)
WHERE toLower(synset.definition) CONTAINS toLower($text)
RETURN synset.id AS synset, synset.definition AS definition
ORDER BY synset
