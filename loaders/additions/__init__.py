"""What a user adds to a loaded wordnet: reading their files, and the rows that these make."""
