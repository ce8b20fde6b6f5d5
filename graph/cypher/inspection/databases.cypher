// Neo4j only. A cluster lists a database once for each of its servers.
SHOW DATABASES YIELD name, type, home, currentStatus
WHERE type = 'standard' AND currentStatus = 'online'
RETURN DISTINCT name, home ORDER BY home DESC, name
