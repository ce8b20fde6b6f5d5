"""The views of the Disambiguate page."""
