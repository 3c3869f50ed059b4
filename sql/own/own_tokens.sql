-- The tokens of own terms, with the token of WordNet's that each replaces, or -1.
create view own_tokens as
from $stored(own, own_tokens);
