// The manifest is absent while a load is unfinished. `earlier` is then that of the graph before it.
MATCH (marker:Sensegraph) WHERE marker._sensegraph IS NOT NULL
RETURN marker.manifest AS manifest, marker._sensegraph_earlier AS earlier,
       marker._sensegraph AS load, coalesce(marker._sensegraph_labels, []) AS labels,
       coalesce(marker._sensegraph_properties, []) AS properties
