-- Beside each stored list, the closest own terms, with scores in billionths.
create view own_neighbors as
from $stored(neighbors, own_neighbors);
