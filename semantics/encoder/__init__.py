"""The sentence encoder, and the vectors that it has computed."""
