"""The parts of the Cypher page."""
