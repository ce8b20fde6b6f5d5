"""From what a user types to words, senses and synsets."""
