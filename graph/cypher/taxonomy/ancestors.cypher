UNWIND $synsets AS synset
MATCH (:Synset {id: synset})-[:HYPERNYM|INSTANCE_HYPERNYM*0..40]->(ancestor)
RETURN synset, ancestor.id AS id, ancestor.offset AS offset, ancestor.ic AS ic,
       ancestor.definition AS definition, count(*) AS routes
