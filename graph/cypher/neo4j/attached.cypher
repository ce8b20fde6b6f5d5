// What is the user's on each of these nodes
UNWIND $rows AS id
MATCH (node:%(label)s {id: id})
WITH id, node, [label IN labels(node) WHERE label <> $label] AS labels,
     [key IN keys(node) WHERE NOT (key IN $properties OR key STARTS WITH '_sensegraph')] AS keys,
     [(node)-[link]-(other) WHERE link._sensegraph IS NULL OR size(keys(link)) > 1 |
      {type: type(link), label: head(labels(other)),
       name: coalesce(other.id, other.name, other.title, elementId(other))}] AS links
WHERE size(labels) + size(keys) + size(links) > 0
RETURN id, node.definition AS definition, labels, keys, links
