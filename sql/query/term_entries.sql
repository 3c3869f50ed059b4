-- The vectors of the terms from term_starts, a row an entry. Node -1 holds the dropped probability.
create macro term_entries(begun, of_model) as table
with _fetched as (
    select id, share, scale, lead_nodes, lead_weights, nodes, weights, dropped
    from query_table(begun)
    join (
        from walks.vectors
        where model = of_model and vector in (select vector from query_table(begun))
    ) using (vector)
    where reason is null
),
_parts as (
    select id, unnest([-1] || nodes) as node, unnest([dropped] || weights) * (share * scale) as weight
    from _fetched

    union all
    select id, unnest(lead_nodes), unnest(lead_weights) * share
    from query_table(begun)
    where reason is null
)
select id, node, sum(weight)::float as weight
from _parts
group by id, node;
