-- Relations between two different synsets of this model. A mark of spelling says nothing of meaning, and would tie
-- `colour` to `plough`.
create view graph_relations as
select distinct source, target, relation
from relations
where source != target
    and not (relation = 'usage' and target in (from spelling_marks))
    and not (relation = 'usage_member' and source in (from spelling_marks))
    and source in (select synset from graph_senses)
    and target in (select synset from graph_senses);
