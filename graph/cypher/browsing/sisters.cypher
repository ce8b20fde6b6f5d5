// The other synsets under the same hypernyms
MATCH (:Synset {id: $synset})-[:HYPERNYM|INSTANCE_HYPERNYM]->(parent:Synset)
MATCH (parent)<-[link:HYPERNYM|INSTANCE_HYPERNYM]-(sister:Synset)
WHERE sister.id <> $synset
RETURN DISTINCT parent.id AS via, type(link) AS type, sister.id AS target
ORDER BY via, target
