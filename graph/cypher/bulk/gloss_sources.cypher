RETURN id, gloss_group, source.id AS source
