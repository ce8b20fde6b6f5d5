MERGE (marker:Sensegraph {id: 'lexicon'})
SET marker._sensegraph = coalesce(marker._sensegraph, 0) + 1,
    marker.manifest = null,
    marker._sensegraph_labels = $labels, marker._sensegraph_properties = $properties
RETURN marker._sensegraph AS load
