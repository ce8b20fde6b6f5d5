// The new number stops any load that is under way.
MERGE (marker:Sensegraph {id: 'lexicon'})
SET marker._sensegraph = coalesce(marker._sensegraph, 0) + 1
RETURN marker._sensegraph AS load
