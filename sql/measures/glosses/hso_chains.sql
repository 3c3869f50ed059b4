-- For pairs (id1, id2) and their senses (id, synset, lemma): each route that Hirst and St-Onge allow, and its score.
-- An allowed route, read from one end or the other, is up then horizontal to a synset that the other end
-- reaches by going up, or else horizontal and then up to the other end itself.
create macro hso_chains(id_pairs, id_senses) as table
with recursive _links as materialized (
    select distinct source, target, direction = 'up' as rises from walks.gloss_links where direction != 'down'
),
_routes (synset, node, ups, sides, late_ups) as (
    select distinct synset, synset, 0, 0, 0 from query_table(id_senses)
    union
    select synset, target, ups + (rises and sides = 0)::integer, sides + (not rises)::integer, late_ups + (rises and sides > 0)::integer
    from _routes join _links on source = node
    where ups + sides + late_ups < 5 and if(rises, sides = 0 or ups = 0, late_ups = 0)
),
_reached as materialized (
    select id, synset, lemma, node, ups, min(sides) as sides, late_ups
    from _routes join query_table(id_senses) using (synset)
    group by id, synset, lemma, node, ups, sides = 0, late_ups
),
_both_ways as (
    select id1, id2, id1 as near, id2 as far from query_table(id_pairs)
    union all
    select id1, id2, id2, id1 from query_table(id_pairs)
)
select
    id1,
    id2,
    if(near = id1, a.synset, b.synset) as synset1,
    if(near = id1, b.synset, a.synset) as synset2,
    near = id1 as is_from_first,
    a.node,
    a.ups as near_ups,
    b.ups,
    b.sides,
    b.late_ups,
    a.ups + b.ups + b.sides + b.late_ups as length,
    sign(a.ups) + sign(b.ups) + sign(b.sides) + sign(b.late_ups) - 1 as turns,
    case
        when length = 0 or (length = 1 and b.sides = 1) then 16
        when length = 1 then if(contains(a.lemma, b.lemma) or contains(b.lemma, a.lemma), 16, 0)
        else 8 - length - turns
    end as score
from _both_ways
join (from _reached where sides = 0) as a on a.id = near
join _reached as b on walks.entry_key(b.id, b.node) = walks.entry_key(far, a.node)
where length <= 5 and (b.late_ups = 0 or a.ups = 0);
