-- One row per synset. Its number is also its node.
create view synsets as
from $stored(lexicon, synsets);
