"""Measures against human judgement."""
