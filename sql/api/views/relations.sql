-- Relations between synsets, in both directions. Lexical ones also give their words.
create view relations as
from $stored(lexicon, relations);
