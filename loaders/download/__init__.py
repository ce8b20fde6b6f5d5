"""Downloading corpora and models, and keeping them in the data folder."""
