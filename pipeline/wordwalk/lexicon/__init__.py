"""Terms and their senses, and the rules of each language."""
