MATCH (word:Word) WHERE word.id =~ '.*[^ -~].*'
RETURN word.id AS word
