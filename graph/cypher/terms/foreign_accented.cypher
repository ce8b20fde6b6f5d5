MATCH (word:ForeignWord) WHERE word.language = $language AND word.word =~ '.*[^ -~].*'
RETURN word.word AS word
