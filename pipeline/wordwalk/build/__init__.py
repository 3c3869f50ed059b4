"""Builds a warehouse: what its user asked for, the stages that make it, and how it is published."""
