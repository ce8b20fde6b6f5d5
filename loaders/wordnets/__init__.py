"""Reading wordnets into the graph's tables."""
