// Every is-a link on the way up from some synsets
UNWIND $synsets AS id
MATCH (:Synset {id: id})-[:HYPERNYM|INSTANCE_HYPERNYM*0..40]->(child:Synset)
WITH DISTINCT child
MATCH (child)-[link:HYPERNYM|INSTANCE_HYPERNYM]->(parent:Synset)
RETURN child.id AS synset, type(link) AS type, parent.id AS hypernym
ORDER BY synset, hypernym
