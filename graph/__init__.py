"""The lexicon as a graph: its schema, the two stores and the Cypher that they share."""
