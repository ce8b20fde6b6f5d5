"""The whole wordnet as numbered columns in one mapped file, which answers without a query."""
