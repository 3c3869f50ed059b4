-- Synset to related Synset, once however many pointers join them. The paper does not list also-see.
create view relation_edges as
select source, target, min(relation) as kind, getvariable('graph').relation_weight as weight
from graph_relations
where relation != 'also_see'
group by source, target;
