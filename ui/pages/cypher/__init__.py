"""The Cypher page and its parts."""
