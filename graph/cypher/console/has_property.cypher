MATCH (node:`%(label)s`) WHERE node[$name] IS NOT NULL
RETURN 1 AS found LIMIT 1
