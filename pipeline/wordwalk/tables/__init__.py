"""Users' tables of word pairs: CSV, TSV, xlsx and Parquet, in and out."""
