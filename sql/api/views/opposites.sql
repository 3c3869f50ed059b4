-- Synsets of opposite meaning: antonyms, and the satellites of antonymous adjectives.
create view opposites as
from $stored(lexicon, opposites);
