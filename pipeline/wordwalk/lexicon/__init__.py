"""From WordNet's files to tables of senses, relations, gloss words and word forms."""
