"""The Disambiguate page and its parts."""
