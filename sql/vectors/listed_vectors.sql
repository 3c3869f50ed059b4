-- The vectors that are stored as lists of nodes and weights: those of probabilities, and all those of format 1.
create view listed_vectors as
from $stored(walks, vectors);
