-- Every form that a language stores, with the nodes that it stands for. `word` is what the form is read as, and `weight` how much
-- it tells in a phrase.
create view foreign_terms as
from $stored(words, terms);
