-- One row per word and synset, with the sense key and the SemCor count.
create view senses as
from $stored(lexicon, senses);
