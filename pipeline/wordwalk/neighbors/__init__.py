"""The neighbors stage: the closest words to every stored vector."""
