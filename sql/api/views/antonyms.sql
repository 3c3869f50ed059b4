-- For each node, the tokens that oppose any of its senses.
create view antonyms as
from $stored(lexicon, antonyms);
