"""The user's own terms: from their files to the tables and vectors that lie over WordNet's."""
