UNWIND $elements AS element
MATCH (node) WHERE elementId(node) = element
RETURN node
