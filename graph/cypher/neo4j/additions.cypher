MATCH (marker:Sensegraph) WHERE marker._sensegraph IS NOT NULL
RETURN coalesce(marker._sensegraph_additions, '') AS additions
