-- Each model's edges between node numbers. The view edges gives names instead.
create view node_edges as
from $stored(graph, edges);
