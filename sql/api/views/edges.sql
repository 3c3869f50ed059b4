-- Each model's edges by kind, with their weights. Two nodes may be joined by several kinds.
create view edges as
select model, sources.name as source, targets.name as target, node_edges.kind, weight, probability
from walks.node_edges
join walks.nodes as sources on sources.node = node_edges.source
join walks.nodes as targets on targets.node = node_edges.target;
