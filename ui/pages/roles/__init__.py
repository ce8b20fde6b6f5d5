"""The Roles page and its parts."""
