-- The vectors of the terms from narrowed_starts, a row an entry. A pooled term's length is below 1.
create macro term_vectors(parts, of_model) as table
with _entries as (
    select id, unnest(dimensions) as dimension, unnest(weights) * (share * scale) as weight
    from query_table(parts)
    join walks.vector_entries(parts, of_model) using (vector)
)
select id, dimension, sum(weight) as weight from _entries group by id, dimension;
