// The manifest is absent while a load is unfinished.
MATCH (marker:Sensegraph) WHERE marker._sensegraph IS NOT NULL
RETURN marker.manifest AS manifest, coalesce(marker._sensegraph_labels, []) AS labels,
       coalesce(marker._sensegraph_properties, []) AS properties
