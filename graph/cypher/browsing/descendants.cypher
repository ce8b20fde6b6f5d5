// Every is-a link under a synset
MATCH (:Synset {id: $synset})<-[:HYPERNYM|INSTANCE_HYPERNYM*0..40]-(parent:Synset)
WITH DISTINCT parent
MATCH (parent)<-[link:HYPERNYM|INSTANCE_HYPERNYM]-(child:Synset)
RETURN child.id AS synset, type(link) AS type, parent.id AS hypernym
ORDER BY synset, hypernym
