-- The stored vectors, with the probability that truncation dropped from each.
create view vectors as
from $stored(walks, vectors);
