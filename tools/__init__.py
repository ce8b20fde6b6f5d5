"""Tools for developing sensegraph. They are not installed with it."""
