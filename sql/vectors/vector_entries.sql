-- The entries of each `vector` of a table in a cosine model, with the scale that gives the vector length 1.
-- A vector that is not as it was written raises an error.
create macro vector_entries(wanted, of_model) as table
-- After a list, DuckDB expects few rows. If it expected many, it would read every file into a hash table.
with _wanted as materialized (
    select vector, walks.shard_of(vector) as shard from (select unnest(list(distinct vector)) as vector from query_table(wanted))
),
-- In this shape DuckDB skips both the other files and, within a file, the other row groups.
_fetched as materialized (
    select vector, dimension, weight, entry
    from (from walks.cosine_entries semi join (select distinct shard from _wanted) using (shard) where model = of_model)
    semi join _wanted using (vector)
),
_packed as (
    select vector, list(dimension) as dimensions, list(weight) as weights, sum(weight * weight) as squares, sum(entry) as seen
    from _fetched
    group by vector
)
select vector, dimensions, weights, 1 / sqrt(squares) as scale
from _wanted
left join _packed using (vector)
left join (from walks.entry_sums where model = of_model) using (vector)
where walks.intact(squares > 0 and seen is not distinct from entry_sum);
