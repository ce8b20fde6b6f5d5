"""Reading users' own tables and texts."""
