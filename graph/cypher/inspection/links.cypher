// Each link of one type, with the synsets of its ends, which may be synsets or senses.
MATCH (a)-[:`%(type)s`]->(b)
OPTIONAL MATCH (a)-[:IN_SYNSET]->(of_a:Synset)
OPTIONAL MATCH (b)-[:IN_SYNSET]->(of_b:Synset)
RETURN a.id AS a, b.id AS b, coalesce(of_a.id, a.id) AS source, coalesce(of_b.id, b.id) AS target,
       coalesce(a.lemma, a.id) AS source_name, coalesce(b.lemma, b.id) AS target_name
