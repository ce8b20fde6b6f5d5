"""Meaning from the company that words keep in a corpus."""
