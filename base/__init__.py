"""Plumbing that knows nothing of words: errors, files, caches, progress and extras."""
