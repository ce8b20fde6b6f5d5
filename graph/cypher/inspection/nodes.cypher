// One row for the batch, since a server's driver spends more on each row than on what is in it
UNWIND $ids AS id
MATCH (node:`%(label)s` {id: id})
RETURN collect(properties(node)) AS found
