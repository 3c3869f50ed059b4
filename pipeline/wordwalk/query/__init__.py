"""Answers from a built warehouse."""
