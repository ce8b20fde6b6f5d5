RETURN id, gloss_group, source.id AS source, source.definition AS definition
ORDER BY source
