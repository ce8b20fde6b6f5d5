// A synset's hyponyms and instances, each with the number of synsets under it
MATCH (:Synset {id: $synset})<-[:HYPERNYM|INSTANCE_HYPERNYM]-(child:Synset)
MATCH (child)<-[:HYPERNYM|INSTANCE_HYPERNYM*0..40]-(under:Synset)
WITH child.id AS hyponym, count(DISTINCT under.id) - 1 AS below
RETURN hyponym, below
ORDER BY below DESC, hyponym
