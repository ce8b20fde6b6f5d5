MATCH (child:Synset)-[:HYPERNYM|INSTANCE_HYPERNYM]->(parent:Synset)
RETURN child.id AS child, parent.id AS parent
