MATCH (here)<-[:IN_SYNSET*0..1]-()-[:%(types)s]-()-[:IN_SYNSET*0..1]->(next:Synset)
WHERE NOT next.id IN half
WITH DISTINCT from_a, rank, next AS here, half + [next.id] AS half
