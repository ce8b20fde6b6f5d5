"""Scoring many pairs at once, on arrays that are read from the store one time."""
