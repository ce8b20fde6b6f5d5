"""How alike two synsets or words are."""
