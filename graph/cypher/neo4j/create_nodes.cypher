UNWIND $rows AS row
CREATE (node:%(label)s) SET node = row, node._sensegraph = $load %(seal)s
RETURN count(*) AS written
