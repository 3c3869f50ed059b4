"""Personalized PageRank: the graph, the solver, and the walks of terms."""
