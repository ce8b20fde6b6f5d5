"""`hybrid` and `related`: weighted sums of evidence from the graph and from the encoder."""
