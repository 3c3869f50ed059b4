-- Every Synset, TokenPOS (kind 'word') and Token by number and name, with its SemCor count.
create view nodes as
from $stored(lexicon, nodes);
