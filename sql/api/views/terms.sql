-- Everything that may be typed, by its term_key, with the nodes that it stands for.
create view terms as
from $stored(lexicon, terms);
