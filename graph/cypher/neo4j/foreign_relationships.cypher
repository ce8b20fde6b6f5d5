MATCH (:%(label)s)-[relationship]-() WHERE relationship._sensegraph IS NULL
RETURN count(DISTINCT relationship) AS found
