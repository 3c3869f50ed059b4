"""The two stages of a language: one keeps its wordnets, and one fits them to the lexicon."""
