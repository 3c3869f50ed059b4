-- The vectors of the terms from term_starts in a model of probabilities, a row an entry. Node -1 holds the dropped probability.
create macro term_entries(begun, of_model) as table
with _fetched as materialized (
    select id, plain, share, scale, nodes, weights, walks.present(dropped) as dropped
    from query_table(begun)
    -- In this shape DuckDB skips both the other files and, within a file, the other row groups.
    left join (
        from walks.listed_vectors
        semi join (select distinct walks.shard_of(vector) as shard from query_table(begun)) using (shard)
        where model = of_model
    ) using (vector)
    where reason is null
),
_entries as not materialized (
    select id, plain, unnest([-1] || nodes) as node, unnest([dropped] || weights) * (share * scale) as weight
    from _fetched
),
_parts as (
    select id, node, weight from _entries where not plain

    union all
    select id, unnest(lead_nodes), unnest(lead_weights) * share
    from query_table(begun)
    where reason is null
)
select id, node, sum(weight)::float as weight
from _parts
group by id, node

union all
select id, node, weight::float from _entries where plain;
