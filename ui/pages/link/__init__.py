"""The Link page."""
