"""The classic measures: their tables, and their scorers."""
