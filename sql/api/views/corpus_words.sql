-- The words of each corpus, which the column model names, with their counts.
create view corpus_words as
from $stored(corpus, words);
