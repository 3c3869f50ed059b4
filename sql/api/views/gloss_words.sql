-- The tagged, lemmatised tokens of each definition (passage 0) and example.
create view gloss_words as
from $stored(lexicon, gloss_words);
