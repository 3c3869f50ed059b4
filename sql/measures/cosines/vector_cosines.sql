-- The cosine of each distinct (vector1, vector2) of a table, given a table of every `vector` that they name.
create macro vector_cosines(vector_pairs, used, of_model) as table
with _vectors as materialized (
    from walks.vector_entries(used, of_model)
),
-- In order of the second vector, look-ups stay in the processor's cache.
_ordered as materialized (
    select distinct vector1, vector2 from query_table(vector_pairs) order by vector2
),
_firsts as (
    select vector1, vector2, unnest(dimensions) as dimension, unnest(weights) as weight
    from _ordered
    left join _vectors on vector = vector1
),
_seconds as (
    select walks.entry_key(vector, unnest(dimensions)) as key, unnest(weights) as weight from _vectors
),
_products as (
    select vector1, vector2, sum(_firsts.weight * _seconds.weight) as product
    from _firsts
    join _seconds on key = walks.entry_key(vector2, dimension)
    group by vector1, vector2
)
select vector1, vector2, coalesce(product, 0) * a.scale * b.scale as cosine
from _ordered
left join _products using (vector1, vector2)
join _vectors as a on a.vector = vector1
join _vectors as b on b.vector = vector2;
