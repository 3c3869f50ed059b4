"""The SQL that wordwalk runs: one relation or macro per file, in a folder per stage."""
