MATCH (marker:Sensegraph {id: 'lexicon'})
SET marker._sensegraph_earlier = coalesce(marker.manifest, marker._sensegraph_earlier),
    marker._sensegraph_labels = $rows[0].labels, marker._sensegraph_properties = $rows[0].properties
SET marker.manifest = null
RETURN count(*) AS written
