-- How readily each token is listed as a neighbour.
create view familiarities as
from $stored(usage, familiarities);
