// Neo4j only. If another load has begun meanwhile, the marker is its own and stays.
MATCH (marker:Sensegraph {id: 'lexicon', manifest: $manifest})
DELETE marker
