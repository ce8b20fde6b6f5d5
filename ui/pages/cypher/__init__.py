"""The Cypher page."""
