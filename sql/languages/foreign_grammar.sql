-- The words of each language that a phrase passes over, and those that negate.
create view foreign_grammar as
from $stored(words, grammar);
