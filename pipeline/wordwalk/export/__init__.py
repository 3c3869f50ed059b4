"""What other systems take from an index."""
