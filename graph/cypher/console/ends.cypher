// On Neo4j a node may also have labels of the user's, or only those.
MATCH (a)-[:`%(type)s`]->(b)
WITH labels(a) AS from_labels, labels(b) AS to_labels, count(*) AS found
RETURN coalesce([its IN from_labels WHERE its IN $labels][0], from_labels[0], '') AS a,
       coalesce([its IN to_labels WHERE its IN $labels][0], to_labels[0], '') AS b, sum(found) AS count
