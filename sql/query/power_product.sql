-- For pairs (id1, id2): factor × Σ p^power1 q^power2, after scaling each vector to 1 in the given norm.
create macro power_product(id_pairs, entries, power1, power2, norm, factor) as table
with _kept as materialized (
    from query_table(entries) where node >= 0
),
_sizes as (
    select id, pow(sum(pow(weight::double, norm)), 1 / norm) as size
    from _kept
    group by id
),
_products as (
    select id1, id2, sum(pow(p.weight::double, power1) * pow(q.weight::double, power2)) as product
    from query_table(id_pairs)
    join _kept as p on p.id = id1
    join _kept as q on walks.entry_key(q.id, q.node) = walks.entry_key(id2, p.node)
    group by id1, id2
)
select id1, id2, factor * coalesce(product, 0) / (pow(p.size, power1) * pow(q.size, power2)) as score
from query_table(id_pairs)
left join _products using (id1, id2)
join _sizes as p on p.id = id1
join _sizes as q on q.id = id2;
