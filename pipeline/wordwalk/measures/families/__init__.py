"""A module for each family of measures. Its function `measures` gives its rows of the table."""
