-- The nodes that nearly every walk of a model reaches. The others are visited only near a start.
create view reachable as
from $stored(walks, reachable);
