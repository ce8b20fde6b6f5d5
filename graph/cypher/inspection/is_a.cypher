MATCH (child:Synset)-[link:HYPERNYM|INSTANCE_HYPERNYM]->(parent:Synset)
RETURN child.id AS child, parent.id AS parent
