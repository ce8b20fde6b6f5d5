"""The Disambiguate page."""
