// One row for many, since a server's driver spends more on each row than on what is in it
MATCH (source:%(label)s)-[link]->(target) WHERE link._sensegraph IS NOT NULL
RETURN type(link) AS type, [label IN labels(target) WHERE label IN $labels][0] AS target_label,
       collect(source.id) AS sources, collect(coalesce(toStringOrNull(target.id), '')) AS targets
