"""Why two terms score as they do: the evidence, and the one story that text and pictures tell of it."""
