"""Distributional models: comparing words by the contexts that they have in a corpus."""
