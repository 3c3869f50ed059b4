"""Past WordNet: distributional models of a corpus, and embeddings."""
