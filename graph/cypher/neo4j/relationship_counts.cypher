// `added` are others' relationships that sensegraph's queries would take for its own.
MATCH (:%(label)s)-[link]->(target)
WITH type(link) AS type,
     CASE WHEN link._sensegraph IS NOT NULL THEN 'loaded'
          WHEN target._sensegraph IS NOT NULL OR type(link) IN $is_a THEN 'added' END AS kind
RETURN type, kind, count(*) AS found
