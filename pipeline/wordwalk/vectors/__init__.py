"""Stored vectors: their layout, the search for the nearest, and the embedding model."""
