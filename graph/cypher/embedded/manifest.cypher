MATCH (marker:Sensegraph) RETURN marker.manifest AS manifest
