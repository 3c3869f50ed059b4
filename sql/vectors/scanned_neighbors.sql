-- The cosine of one term from term_starts with every token. With no term, nothing is read.
create macro scanned_neighbors(begun, of_model) as table
with _own as materialized (
    select node, weight / sqrt(sum(pow(weight::double, 2)) over ()) as own_weight
    from walks.term_entries(begun, of_model)
    where node >= 0
),
_tokens as materialized (
    from walks.tokens where exists (from _own)
),
_token_vectors as materialized (
    select token, vector
    from walks.starts
    join walks.listed_among('_tokens') on token = node
    where model = of_model
),
_entries as (
    select vector, unnest(nodes) as node, unnest(weights)::double as weight
    from walks.vectors
    where model = of_model and vector in (select vector from _token_vectors)
),
_cosines as (
    select vector, coalesce(sum(weight * own_weight), 0) / sqrt(sum(weight * weight)) as cosine
    from _entries
    left join _own using (node)
    group by vector
)
select token, walks.rounded(walks.present(cosine)) as score
from _token_vectors
left join _cosines using (vector);
