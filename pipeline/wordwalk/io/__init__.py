"""Plumbing: files, DuckDB, downloads, compiling, and what is printed while work goes on."""
