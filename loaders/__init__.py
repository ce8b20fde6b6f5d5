"""Finding, fetching and reading wordnets and corpora."""
