MATCH (node:%(label)s) WITH count(node) AS found RETURN '%(name)s' AS name, found
