UNWIND $ids AS id
MATCH (:`%(label)s` {id: id})<-[link]-(other)
WHERE type(link) IN $types
RETURN collect([id, type(link), [its IN labels(other) WHERE its IN $labels][0], other.id]) AS found
