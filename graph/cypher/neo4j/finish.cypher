MATCH (marker:Sensegraph {id: 'lexicon'})
SET marker.manifest = $rows[0]
RETURN count(*) AS written
