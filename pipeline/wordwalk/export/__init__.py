"""Files for other systems: synonyms, neighbours and vectors."""
