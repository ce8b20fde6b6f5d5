UNWIND $synsets AS synset
MATCH route = (:Synset {id: synset})-[:HYPERNYM|INSTANCE_HYPERNYM*0..40]->(ancestor)
RETURN synset, ancestor.id AS id, ancestor.offset AS offset, ancestor.depth AS depth,
       min(length(route)) AS up
