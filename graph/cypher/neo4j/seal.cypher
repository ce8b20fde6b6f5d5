[value IN [node.id, node.offset, node.pos, node.depth, node.ic, node.definition, node.lexfile]
          + coalesce(node.lemmas, []) | coalesce(toStringOrNull(value), '')]
