"""`Synset` and `Lemma` objects with the methods of NLTK's, read from the index."""
