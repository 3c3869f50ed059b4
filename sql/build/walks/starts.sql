-- A node's walk is `scale` times its vector, plus the visits that it paid to words before it landed.
-- Lifted weights are no probabilities and take no such sum: their walk is the one from the landing.
create view starts as
with leads as (
    select
        node,
        list({node: visited, weight: chance * beta * pow(1 - beta, steps)} order by visited) as visits
    from lead_ins, (select getvariable('walk').beta as beta)
    where not landed and not getvariable('walk').lifted and node in (select node from wanted)
    group by node
),
totalled as (
    select
        node,
        vector,
        mass,
        coalesce(visits, []) as lead,
        mass + coalesce(list_sum([visit.weight for visit in visits]), 0) as total
    from landings
    join distinct_walks using (synset_list, chances)
    left join leads using (node)
)
select
    node,
    vector,
    (mass / total)::float as scale,
    [visit.node for visit in lead] as lead_nodes,
    [(visit.weight / total)::float for visit in lead] as lead_weights
from totalled;
