"""Compares the measures with human judgement."""
