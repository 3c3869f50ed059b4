-- The closest tokens to each stored vector and pooled term, with scores in billionths.
create view neighbor_lists as
from $stored(neighbors, lists);
