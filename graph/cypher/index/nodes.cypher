MATCH (node:`%(label)s`) WHERE node._sensegraph IS NOT NULL
RETURN %(properties)s
