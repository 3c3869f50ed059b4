-- How often two content words of a corpus are near each other, and their PMI.
create view corpus_windows as
from $stored(corpus, windows);
