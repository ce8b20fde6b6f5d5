"""Looking at a wordnet as a whole: its health, its differences from another, and exports."""
