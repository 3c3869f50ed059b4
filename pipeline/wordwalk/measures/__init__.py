"""Every measure, and the ways to ask one: a pair, a batch, neighbours or an explanation."""
