// title: The lexicon by semantic field
// description: How many synsets each lexicographer file holds, and how deep they lie.
MATCH (synset:Synset)
RETURN synset.lexfile AS field, count(*) AS synsets, round(avg(synset.depth), 1) AS mean_depth
ORDER BY synsets DESC, field
