// The write locks the marker, so no later load can begin until this transaction ends.
MATCH (marker:Sensegraph {id: 'lexicon'})
SET marker._sensegraph = marker._sensegraph + 0
RETURN marker._sensegraph
