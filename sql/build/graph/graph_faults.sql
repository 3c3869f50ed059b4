-- What must not be true of a graph. Any row stops the stage.
create view graph_faults as
select format('the edge from node {} to node {} ends outside the graph', source, target) as problem
from edges
where source not in (select node from graph_nodes) or target not in (select node from graph_nodes)

union all
select format('node {} has an edge to itself', source)
from edges
where source = target

union all
select format('the probabilities out of node {} sum to {}', source, sum(probability))
from edges
group by source
having not abs(sum(probability) - 1) < 1e-5;
