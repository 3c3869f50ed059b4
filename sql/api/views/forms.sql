-- Every written form of every word, inflected or not.
create view forms as
from $stored(lexicon, forms);
