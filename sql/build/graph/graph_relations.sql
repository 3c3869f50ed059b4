-- Relations between two different synsets of this model.
create view graph_relations as
select distinct source, target, relation
from relations
where source != target
    and source in (select synset from graph_senses)
    and target in (select synset from graph_senses);
