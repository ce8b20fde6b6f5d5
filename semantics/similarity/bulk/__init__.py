"""Scoring many pairs at once, on the arrays of the index."""
