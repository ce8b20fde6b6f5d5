UNWIND $ids AS id
MATCH (:Synset {id: id})<-[:HYPERNYM|INSTANCE_HYPERNYM]-(child:Synset)
RETURN child.id AS id
