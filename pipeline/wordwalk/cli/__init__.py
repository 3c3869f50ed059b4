"""The `wordwalk` command. It parses and prints; the work is done elsewhere."""
