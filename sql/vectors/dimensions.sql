-- The node behind each dimension of a cosine model.
create view dimensions as
from $stored(walks, dimensions);
