"""Query expansion and synonym files, for search engines."""
