// title: Words that fit a pattern
// description: A regular expression over whole words: here, those with the five vowels in order.
// parameters: {"pattern": "[^aeiou ]*a[^aeiou ]*e[^aeiou ]*i[^aeiou ]*o[^aeiou ]*u[^aeiou ]*"}
MATCH (word:Word)
WHERE word.id =~ $pattern
RETURN word.id AS word, COUNT { (word)-[:HAS_SENSE]->() } AS senses
ORDER BY word
