-- The vectors of the terms from term_starts in a cosine model, a row an entry. A pooled term's length is below 1.
create macro term_vectors(begun, of_model) as table
with _parts as materialized (
    select id, vector, share from query_table(begun) where reason is null
),
_entries as (
    select id, unnest(dimensions) as dimension, unnest(weights) * (share * scale) as weight
    from _parts
    join walks.vector_entries('_parts', of_model) using (vector)
)
select id, dimension, sum(weight) as weight from _entries group by id, dimension;
