-- The chance that a walk from `node` is at `visited` after so many steps, up to the first synset.
create table lead_ins as
with recursive visits (node, visited, steps, chance) as (
    select node, node, 0, 1::double
    from graph_nodes

    union all
    select node, target, steps + 1, chance * probability
    from visits
    join edges on source = visited
    where visited not in (select synset from synsets)
)
select node, visited, visited in (select synset from synsets) as landed, steps, sum(chance)::float as chance
from visits
group by all;
