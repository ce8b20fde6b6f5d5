"""Linking a list of labels to synsets, and the smallest tree over them."""
