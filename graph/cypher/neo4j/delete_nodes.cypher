// Not DETACH DELETE: a relationship that someone has just added must stop this, not vanish.
MATCH (node:%(label)s) WHERE node._sensegraph < $load
CALL (node) { DELETE node } IN TRANSACTIONS OF 20000 ROWS
