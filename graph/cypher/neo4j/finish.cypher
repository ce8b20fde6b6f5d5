MATCH (marker:Sensegraph {id: 'lexicon'})
SET marker.manifest = $rows[0].manifest, marker._sensegraph_additions = $rows[0].additions,
    marker._sensegraph_labels = $rows[0].labels, marker._sensegraph_properties = $rows[0].properties,
    marker._sensegraph_earlier = null
RETURN count(*) AS written
