"""Runs sentence-embedding models, as the library sentence-transformers would."""
