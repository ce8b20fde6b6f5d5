UNWIND $ids AS id
MATCH (:`%(label)s` {id: id})<-[link]-(other)
RETURN id, type(link) AS type, labels(other)[0] AS label, other.id AS other
