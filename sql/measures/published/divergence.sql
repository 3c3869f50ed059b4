-- For pairs (id1, id2): a divergence of the KL family, negated. Vectors are scaled to sum to 1.
-- A node that q lacks gets an even share of what q dropped, unless walks cannot reach it at all.
create macro divergence(id_pairs, entries, of_model, kind, setting) as table
with _reachable as materialized (
    select node from walks.reachable where model = of_model
),
_totals as (
    select
        id,
        sum(weight::double) filter (node >= 0) as kept,
        sum(weight::double) filter (node < 0) / (select count(*) from _reachable) / kept as tail
    from query_table(entries)
    group by id
),
_scaled as materialized (
    select id, node, weight / kept as weight, node in (from _reachable) as reachable
    from query_table(entries)
    join _totals using (id)
    where node >= 0
),
_aligned as (
    select id1, id2, ps.weight as p, coalesce(qs.weight, if(ps.reachable, tail, 0)) as q
    from query_table(id_pairs)
    join _totals on _totals.id = id2
    join _scaled as ps on ps.id = id1
    left join _scaled as qs on qs.id = id2 and qs.node = ps.node
)
select id1, id2, least(-sum(walks.divergence_term(kind, setting, p, q)), 0) as score
from _aligned
group by id1, id2;
