// The manifest is absent while a load is unfinished.
MATCH (marker:Sensegraph) WHERE marker._sensegraph IS NOT NULL
RETURN marker.manifest AS manifest, marker.labels AS labels, marker.properties AS properties
