UNWIND $ids AS id
MATCH (:`%(label)s` {id: id})<-[link]-(other)
RETURN collect([id, type(link), labels(other)[0], other.id]) AS found
