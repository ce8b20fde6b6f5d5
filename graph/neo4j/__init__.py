"""The Neo4j store: connecting to a server, loading a wordnet into it, and reading it."""
