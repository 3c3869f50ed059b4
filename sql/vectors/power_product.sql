-- For pairs (id1, id2): factor × Σ p^power1 q^power2, after scaling each vector to 1 in the given norm.
create macro power_product(id_pairs, entries, power1, power2, norm, factor) as table
with _kept as materialized (
    from query_table(entries) where node >= 0
),
_sizes as (
    select id, pow(sum(walks.raised(weight, norm)), 1 / norm) as size
    from _kept
    group by id
),
_packed as (
    select id as id1, list(node) as nodes, list(weight) as weights
    from _kept
    group by id
),
-- In order of the second term, look-ups stay in the processor's cache.
_ordered as materialized (
    select id1, id2 from query_table(id_pairs) order by id2
),
_firsts as (
    select id1, id2, unnest(nodes) as node, unnest(weights) as weight
    from _ordered
    left join _packed using (id1)
),
_products as (
    select id1, id2, sum(walks.raised(p.weight, power1) * walks.raised(q.weight, power2)) as product
    from _firsts as p
    join _kept as q on walks.entry_key(q.id, q.node) = walks.entry_key(id2, p.node)
    group by id1, id2
)
select id1, id2, factor * coalesce(product, 0) / (pow(p.size, power1) * pow(q.size, power2)) as score
from query_table(id_pairs)
left join _products using (id1, id2)
join _sizes as p on p.id = id1
join _sizes as q on q.id = id2;
