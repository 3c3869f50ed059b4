"""Personalized PageRank: the solver, truncation and scheduling."""
