-- Whether each of WordNet's tokens is an everyday word.
create view plain_words as
from $stored(usage, plain_words);
