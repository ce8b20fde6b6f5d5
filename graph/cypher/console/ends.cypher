MATCH (a)-[:`%(type)s`]->(b)
RETURN labels(a)[0] AS a, labels(b)[0] AS b, count(*) AS count
