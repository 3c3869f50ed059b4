-- A node's walk is scale times its stored vector, plus lead_weights on lead_nodes.
create view starts as
from $stored(walks, starts);
