// Every relation of a synset and of its senses, in both directions
MATCH (synset:Synset {id: $synset})
CALL (synset) {
  RETURN synset AS origin
  UNION ALL
  MATCH (synset)<-[:IN_SYNSET]-(origin:Sense) RETURN origin
}
CALL (origin) {
  MATCH (origin)-[link]->(other) RETURN type(link) AS type, false AS inverse, other
  UNION ALL
  MATCH (origin)<-[link]-(other) RETURN type(link) AS type, true AS inverse, other
}
WITH origin, type, inverse, other WHERE type <> 'IN_SYNSET' AND (other:Synset OR other:Sense)
OPTIONAL MATCH (other)-[:IN_SYNSET]->(its:Synset)
RETURN type, inverse, origin.lemma AS lemma,
       coalesce(its.id, other.id) AS target, other.lemma AS target_lemma
