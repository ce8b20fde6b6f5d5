"""A WordNet explorer on a graph database."""
