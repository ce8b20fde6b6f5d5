"""Looking around a wordnet: entries, searches, and parts of the graph."""
