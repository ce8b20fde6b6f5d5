"""Verb frames, and who did what to whom in a sentence."""
