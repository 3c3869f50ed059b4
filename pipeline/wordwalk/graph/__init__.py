"""The weighted graph of a model."""
