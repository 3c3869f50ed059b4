-- The neighbour list of each term that stands for several nodes, such as shoes.
create view pooled_lists as
from $stored(neighbors, pooled);
