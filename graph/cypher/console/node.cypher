MATCH (node) WHERE elementId(node) = $element RETURN node
