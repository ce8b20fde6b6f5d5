MATCH (:%(label)s)-[relationship]->() WHERE relationship._sensegraph < $load
CALL (relationship) { DELETE relationship } IN TRANSACTIONS OF 20000 ROWS
