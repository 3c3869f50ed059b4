"""The walks at work on text: sense disambiguation and query expansion."""
