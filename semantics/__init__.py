"""Lexical semantics over a store."""
