MATCH (node%(labels)s)-[link]-(other) WHERE %(key)s = $key
RETURN link
ORDER BY type(link), other.id
