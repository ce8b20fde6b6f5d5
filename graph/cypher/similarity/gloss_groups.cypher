// Each synset's gloss groups: its own definition and those of its neighbours
UNWIND $synsets AS id
MATCH (synset:Synset {id: id})
CALL (synset) {
  RETURN 'definition' AS gloss_group, synset AS source
  UNION
  MATCH (synset)-[:HYPERNYM|INSTANCE_HYPERNYM]->(source:Synset)
  RETURN 'hypernyms' AS gloss_group, source
  UNION
  MATCH (synset)<-[:HYPERNYM|INSTANCE_HYPERNYM]-(source:Synset)
  RETURN 'hyponyms' AS gloss_group, source
  UNION
  MATCH (synset)-[:PART_MERONYM|MEMBER_MERONYM|SUBSTANCE_MERONYM]->(source:Synset)
  RETURN 'meronyms' AS gloss_group, source
  UNION
  MATCH (synset)<-[:PART_MERONYM|MEMBER_MERONYM|SUBSTANCE_MERONYM]-(source:Synset)
  RETURN 'holonyms' AS gloss_group, source
  UNION
  MATCH (synset)-[:SIMILAR_TO|ALSO_SEE|ATTRIBUTE]->(source:Synset)
  RETURN 'related' AS gloss_group, source
  UNION
  MATCH (synset)<-[:IN_SYNSET]-(:Sense)-[:ALSO_SEE|PERTAINYM]->(:Sense)-[:IN_SYNSET]->(source:Synset)
  RETURN 'related' AS gloss_group, source
}
WITH id, gloss_group, source WHERE gloss_group IN $groups
